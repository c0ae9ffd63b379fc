/** Edits by line and column, which is how editors take them. */
import type { Location } from '../../language/diagnostic.ts';
import type { TextEdit } from '../edits.ts';
import type { Analysis } from './analysis.ts';

export interface Change extends Location {
  readonly text: string;
}

export interface Refusal {
  readonly refusal: string;
}

/** What to change, or why nothing may be. */
export type Outcome = { readonly changes: readonly Change[] } | Refusal;

export function changesOf(analysis: Analysis, edits: readonly TextEdit[]): Change[] {
  return edits.map(({ file, start, end, text }) => ({ ...analysis.tree(file)!.locate(start, end), text }));
}
