/** Small Masterplans for the tests of the queries. `‸` marks the cursor. */
import { expect } from 'vitest';
import type { Location } from '../../language/diagnostic.ts';
import { memoryLoader } from '../../language/loader.ts';
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import { applyEdits } from '../edits.ts';
import { Analysis } from './analysis.ts';
import type { Change } from './changes.ts';
import { answer } from './queries.ts';

type Texts = Readonly<Record<string, string>>;

/** The first arguments of a query: the analysis, the file with the cursor or else the seed, and the cursor's offset. */
export function at(seed: string, others: Texts = {}): [Analysis, SyntaxTree, number] {
  const marked = Object.entries({ ...others, seed });
  const [file, text] = marked.find(([, each]) => each.includes('‸')) ?? ['seed', seed];
  const loader = memoryLoader(Object.fromEntries(marked.map(([name, each]) => [name, each.replace('‸', '')])));
  const analysis = new Analysis({ seed: 'seed', classes: 'classes' in others ? 'classes' : undefined, loader });
  return [analysis, analysis.tree(file)!, Math.max(0, text.indexOf('‸'))];
}

/** Puts the queries to a text that may be damaged, at two places. */
export function askEverything(analysis: Analysis, { file, text }: SyntaxTree, cursor: number, elsewhere: number): void {
  for (const offset of [cursor, Math.min(elsewhere, text.length)]) {
    for (const query of ['hover', 'signature', 'definition', 'references', 'deriveGuards'] as const) {
      answer(analysis, file, query, offset);
    }
    answer(analysis, file, 'complete', offset, []);
    answer(analysis, file, 'rename', offset, 'other');
  }
  for (const query of ['hints', 'actions'] as const) answer(analysis, file, query, 0, text.length);
  for (const query of ['outline', 'folds'] as const) answer(analysis, file, query);
  expect(answer(analysis, file, 'colours', 0, text.length)!.every((number) => number >= 0)).toBe(true);
}

export function placeName({ file, line, column }: Location): string {
  return `${file}:${line}:${column}`;
}

/** The text of a file after the changes to it. */
export function changed({ file, text }: SyntaxTree, changes: readonly Change[]): string {
  const offset = (line: number, column: number): number =>
    text.split('\n', line - 1).reduce((sum, each) => sum + each.length + 1, column - 1);
  const edits = changes
    .filter((change) => change.file === file)
    .map((change) => ({
      ...change,
      start: offset(change.line, change.column),
      end: offset(change.endLine, change.endColumn),
    }));
  return applyEdits(text, edits);
}
