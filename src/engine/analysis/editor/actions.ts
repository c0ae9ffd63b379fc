/** What can be done to the text at a place: lint's fixes, deriving guards, and formatting. */
import type { Diagnostic, Location } from '../../language/diagnostic.ts';
import { formatFile } from '../../language/format/format.ts';
import { BUNDLED_PREFIX } from '../../language/library.ts';
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import type { Fix, TextEdit } from '../edits.ts';
import { deriveBackwardGuards } from '../lint/backward-guards.ts';
import type { Analysis } from './analysis.ts';
import { changesOf, type Change, type Outcome } from './changes.ts';

export interface Action {
  readonly title: string;
  readonly changes: readonly Change[];
  /** The problem that it mends. An action without one is a refactoring. */
  readonly mends?: Diagnostic;
  readonly isPreferred: boolean;
}

/** Stands for a byte that could not be decoded. An edit must go round it, or a save would lose the byte. */
const UNDECODED = '\uFFFD';

export function actions(analysis: Analysis, tree: SyntaxTree, start: number, end: number): Action[] {
  const place = tree.locate(start, end);
  const offer = (fix: Fix, isPreferred: boolean, mends?: Diagnostic): Action[] =>
    fix.edits.every((edit) => isSafe(analysis, edit))
      ? [{ title: fix.title, changes: changesOf(analysis, fix.edits), mends, isPreferred }]
      : [];
  const fixes = analysis
    .findings()
    .filter((finding) => sharesLine(finding, place))
    .flatMap(({ fixes: all, ...mends }) =>
      all.flatMap((fix, index) => offer(fix, index === 0 && fix.isChoice !== true, mends)),
    );
  const derived = deriveBackwardGuards(analysis.compilation, tree.file, start);
  const isNew = derived !== undefined && !fixes.some(({ title }) => title === derived.title);
  return isNew ? [...fixes, ...offer(derived, false)] : fixes;
}

export function deriveGuards(analysis: Analysis, tree: SyntaxTree, offset: number): Outcome {
  const fix = deriveBackwardGuards(analysis.compilation, tree.file, offset);
  if (fix?.edits.every((edit) => isSafe(analysis, edit))) return { changes: changesOf(analysis, fix.edits) };
  if (analysis.compilation.program === undefined) return { refusal: 'Mend the errors first.' };
  return { refusal: 'Put the cursor in a model that lacks backward guards which its forward guards imply.' };
}

export function format(analysis: Analysis, { file, text }: SyntaxTree): Outcome {
  const formatted = formatFile(file, analysis.request, analysis.compilation);
  if ('refusal' in formatted) return { refusal: `Line ${formatted.refusal.line}: ${formatted.refusal.message}` };
  const [before, after] = [text.split(UNDECODED), formatted.text.split(UNDECODED)];
  if (before.length !== after.length) return { refusal: 'It would replace bytes that are not UTF-8.' };
  let start = 0;
  const edits = before.flatMap((part, index) => {
    const edit = { file, start, end: start + part.length, text: after[index]! };
    start = edit.end + UNDECODED.length;
    return edit.text === part ? [] : [edit];
  });
  return { changes: changesOf(analysis, edits) };
}

function sharesLine(a: Location, b: Location): boolean {
  return a.file === b.file && a.line <= b.endLine && b.line <= a.endLine;
}

export function isSafe(analysis: Analysis, { file, start, end }: TextEdit): boolean {
  return !file.startsWith(BUNDLED_PREFIX) && analysis.tree(file)?.text.slice(start, end).includes(UNDECODED) === false;
}
