import { diffArrays } from 'diff';

const LINE_END = /\r\n|\r|\n/g;
/** Matching lines costs the square of the number changed. Past this the file counts as rewritten. */
const MAX_CHANGED_LINES = 4000;

/**
 * The editor holds one kind of line end per file. This gives each line that `text` shares with `previous` the end it
 * had there, and any other line the end of the line above it.
 */
export function restoreLineEnds(text: string, previous: string): string {
  const ends = previous.match(LINE_END) ?? [];
  const [first] = ends;
  if (first === undefined) return text;
  const lines = text.split(LINE_END);
  if (ends.every((end) => end === first)) return lines.join(first);
  const changes = diffArrays(previous.split(LINE_END), lines, { maxEditLength: MAX_CHANGED_LINES });
  if (changes === undefined) return text;

  const pieces: string[] = [];
  let oldLine = 0;
  for (const { added, removed, value } of changes) {
    for (const line of value) {
      if (!removed) pieces.push(line, (added ? undefined : ends[oldLine]) ?? pieces.at(-1) ?? first);
      if (!added) oldLine++;
    }
  }
  return pieces.slice(0, -1).join('');
}
