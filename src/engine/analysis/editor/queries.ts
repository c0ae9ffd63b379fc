/**
 * Everything that an editor can ask about a file. The window and the language server only translate these.
 *
 * Questions give offsets; answers are plain data, with lines and columns from 1.
 * Invariant: no text and no offset makes a query throw. Guarded by queries.test.ts.
 */
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import { author } from '../authoring/author.ts';
import { canConnect } from '../authoring/connect.ts';
import { previewDelete } from '../authoring/delete.ts';
import { inspect } from '../authoring/parts.ts';
import { groupThresholds, idsOf, setThreshold } from '../authoring/thresholds.ts';
import { listLearned, promote } from '../promotion/promote.ts';
import { actions, deriveGuards, format } from './actions.ts';
import type { Analysis } from './analysis.ts';
import { colours } from './colours.ts';
import { complete } from './completion.ts';
import { hints } from './hints.ts';
import { hover } from './hover.ts';
import { definition, highlights, references } from './navigation.ts';
import { folds, outline } from './outline.ts';
import { prepareRename, rename } from './rename.ts';
import { signature } from './signature.ts';

const TABLE = {
  actions,
  author,
  canConnect,
  colours,
  complete,
  definition,
  deriveGuards,
  folds,
  format,
  groupThresholds,
  highlights,
  hints,
  hover,
  idsOf,
  inspect,
  listLearned,
  outline,
  prepareRename,
  previewDelete,
  promote,
  references,
  rename,
  setThreshold,
  signature,
};

export type Query = keyof typeof TABLE;
export type Arguments<Q extends Query> =
  Parameters<(typeof TABLE)[Q]> extends [Analysis, SyntaxTree, ...infer Rest] ? Rest : never;
export type Answer<Q extends Query> = ReturnType<(typeof TABLE)[Q]>;

const QUERIES = TABLE as { [Q in Query]: (analysis: Analysis, tree: SyntaxTree, ...rest: Arguments<Q>) => Answer<Q> };

/** Undefined if the Masterplan does not read the file. */
export function answer<Q extends Query>(
  analysis: Analysis,
  file: string,
  query: Q,
  ...rest: Arguments<Q>
): Answer<Q> | undefined {
  const tree = analysis.tree(file);
  return tree && QUERIES[query](analysis, tree, ...rest);
}
