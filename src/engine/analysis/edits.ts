/** Changes to source text, as lint, the formatter and the editor propose them. */

/** Replaces `start` up to `end`, in UTF-16 offsets of the file's text as it was compiled. */
export interface TextEdit {
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Its edits do not overlap, may lie in several files, and are applied all or not at all. */
export interface Fix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
  /** Nothing tells whether this or another is right, so only the author may apply it. */
  readonly isChoice?: boolean;
}

/** Applies the edits of one file, which must not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly Omit<TextEdit, 'file'>[]): string {
  const pieces: string[] = [];
  let done = 0;
  for (const edit of [...edits].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < done || edit.end < edit.start) throw new Error(`Edits overlap at offset ${edit.start}.`);
    pieces.push(text.slice(done, edit.start), edit.text);
    done = edit.end;
  }
  return pieces.join('') + text.slice(done);
}
