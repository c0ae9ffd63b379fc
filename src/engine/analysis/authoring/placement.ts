/**
 * Where new definitions go.
 *
 * Invariant: a place comes after all that is needed there. It is never inside a definition or a conditional, nor
 * between a definition and its comment. Guarded by test/promote and test/authoring.
 */
import { maxBy } from 'es-toolkit';
import { BUNDLED_PREFIX } from '../../language/library.ts';
import { type SyntaxTree } from '../../language/syntax/tree.ts';
import { countUpTo } from '../../terms/ascending.ts';
import { quote } from '../../language/wording.ts';
import { labelOf } from '../editor/analysis.ts';
import { isDirective, itemAt, lineStart, topLevel, type Written } from '../editor/syntax.ts';
import type { TextEdit } from '../edits.ts';
import { insertAt, lineEndOf } from '../lint/text/editing.ts';
import { isBlankAt, lineAbove, nextLine, startOfText, startWithComment } from './lines.ts';
import type { Order } from './order.ts';
import { refuse } from './refusal.ts';

/** The start of a line between two items, or the end of the file. */
export interface Place {
  readonly tree: SyntaxTree;
  readonly offset: number;
  /** What has this rank, or a lower one, can be used there. */
  readonly rank: number;
}

export function isWritable({ file }: SyntaxTree): boolean {
  return !file.startsWith(BUNDLED_PREFIX);
}

export function fileName({ file }: SyntaxTree): string {
  return file.split(/[\\/]/).at(-1)!;
}

export function checkWritable(tree: SyntaxTree): void {
  if (!isWritable(tree)) refuse(`${fileName(tree)} is a bundled file, which cannot be changed.`);
}

/** The first place from the offset on that comes after `needs`. */
export function placeAfter(order: Order, tree: SyntaxTree, offset: number, needs: readonly Written[]): Place {
  checkWritable(tree);
  const [nodes, ranks] = [topLevel(tree), order.ranksIn(tree)];
  const last = maxBy(needs, (need) => order.of(need));
  const needed = last === undefined ? 0 : countUpTo(ranks, order.of(last) - 1);
  if (last !== undefined && needed === ranks.length) {
    const [name, file] = [quote(labelOf(last) ?? ''), fileName(last.tree)];
    refuse(`This needs ${name} of ${file}, which is read after ${fileName(tree)}. Choose ${file}, or a later file.`);
  }
  const count = nextGap(tree, Math.max(needed, countUpTo(nodes, itemAt(tree, offset - 1) ?? -1)));
  return { tree, offset: lineInGap(tree, count, offset), rank: ranks[count]! };
}

/** Gaps are numbered by how many top-level nodes come before them. */
function nextGap(tree: SyntaxTree, first: number): number {
  const nodes = topLevel(tree);
  let depth = 0;
  for (const [index, node] of nodes.entries()) {
    const startsLine = index === 0 || nextLine(tree.text, tree.end(nodes[index - 1]!)) <= tree.start(node);
    if (index >= first && depth === 0 && startsLine) return index;
    const is = (keyword: string): number => Number(isDirective({ tree, node }, keyword));
    depth += is('ifdef') + is('ifundef') - is('endif');
  }
  return nodes.length;
}

/** No paragraph of comments is split. */
function lineInGap(tree: SyntaxTree, gap: number, offset: number): number {
  const { text } = tree;
  const [previous, next] = [topLevel(tree)[gap - 1], topLevel(tree)[gap]];
  const from = previous === undefined ? startOfText(tree) : nextLine(text, tree.end(previous));
  const to = next === undefined ? text.length : startWithComment({ tree, node: next });
  let at = offset >= to ? to : Math.max(from, lineStart(text, offset));
  while (at < to && !isBlankAt(text, at) && lineAbove(text, at).trim() !== '') at = nextLine(text, at);
  return at;
}

/** `lines` end with a line end. Blank lines set them apart, unless they go on with the run of definitions above. */
export function insertion({ tree, offset }: Place, lines: string, continuesRun = false): TextEdit {
  const { text } = tree;
  const lineEnd = lineEndOf(tree);
  const isFirst = offset === startOfText(tree);
  const isOpen = !isFirst && !/[\r\n]/.test(text.charAt(offset - 1));
  const above = isOpen ? text.slice(lineStart(text, offset), offset) : lineAbove(text, offset);
  // A comment that ends in two dots goes on in the next line.
  const isApart = !continuesRun || above.trimEnd().endsWith('..');
  const before = (isOpen ? lineEnd : '') + (isApart && above.trim() !== '' ? lineEnd : '');
  return insertAt(tree, offset, before + lines + (isApart && !isBlankAt(text, offset) ? lineEnd : ''));
}
