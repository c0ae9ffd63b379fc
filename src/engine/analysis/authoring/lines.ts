/** The lines between the items of a file, and the comments there that belong to an item. */
import type { Span } from '../../language/sources.ts';
import { NodeKind, type SyntaxTree } from '../../language/syntax/tree.ts';
import { RULE } from '../editor/comments.ts';
import { itemAt, lineStart, type Written } from '../editor/syntax.ts';
import { indentBefore, lineEndOf } from '../lint/text/editing.ts';

/** Generated text is written with this indent and with LF, and is then given those of its file. */
export const INDENT = '   ';

const EXPECTATION = /^\s*;+\s*expect\b/;

export function startOfText({ text }: SyntaxTree): number {
  return text.startsWith('\uFEFF') ? 1 : 0;
}

/** The start of the line after that of the offset, or the end of the text. */
export function nextLine(text: string, offset: number): number {
  const rest = /[^\r\n]*(?:\r\n?|\n)?/y;
  rest.lastIndex = offset;
  return offset + rest.exec(text)![0].length;
}

/** The line that ends where the given one starts. */
export function lineAbove(text: string, start: number): string {
  const end = start - (text.startsWith('\r\n', start - 2) ? 2 : 1);
  return start === 0 ? '' : text.slice(lineStart(text, end), start);
}

export function isBlankAt(text: string, start: number): boolean {
  return text.slice(start, nextLine(text, start)).trim() === '';
}

/** Where an item's lines start, with the comment that touches it. Headings and expectations belong to no item. */
export function startWithComment({ tree, node }: Written): number {
  const { text } = tree;
  const previous = itemAt(tree, tree.start(node) - 1);
  const limit = previous === undefined ? startOfText(tree) : nextLine(text, tree.end(previous));
  let start = Math.max(startOfText(tree), lineStart(text, tree.start(node)));
  if (start < limit) return tree.start(node);
  while (start > limit) {
    const line = lineAbove(text, start);
    if (line.trim() === '' || RULE.test(line) || EXPECTATION.test(line)) break;
    start = Math.max(limit, start - line.length);
  }
  return start;
}

/** What goes when an item is deleted or moved. A comment above a run of items stays with the rest of the run. */
export function extentOf(item: Written, goesToo: (next: Written) => boolean): Span {
  const { tree, node } = item;
  const lineEnd = nextLine(tree.text, tree.end(node));
  const after = tree.after(node);
  const end = after < tree.size ? Math.min(lineEnd, tree.start(after)) : lineEnd;
  let last = node;
  const touches = (): boolean =>
    tree.after(last) < tree.size && tree.start(tree.after(last)) <= nextLine(tree.text, tree.end(last));
  while (touches() && goesToo({ tree, node: tree.after(last) })) last = tree.after(last);
  const own = tree.start(node) - (indentBefore(tree, tree.start(node))?.length ?? 0);
  return { tree, start: touches() ? own : startWithComment(item), end };
}

/** One level of the file's first block. */
function indentOf(tree: SyntaxTree): string {
  for (let node = 0; node < tree.size; node++) {
    if (tree.kind(node) !== NodeKind.BlockSet || tree.after(node) === node + 1) continue;
    const outer = /^[ \t]*/.exec(tree.text.slice(lineStart(tree.text, tree.start(node)), tree.start(node)))![0];
    const inner = indentBefore(tree, tree.start(node + 1));
    if (inner?.startsWith(outer) === true && inner !== outer) return inner.slice(outer.length);
  }
  return INDENT;
}

export function inStyleOf(tree: SyntaxTree, generated: string): string {
  const indent = indentOf(tree);
  const indented = generated.replace(/^(?: {3})+/gm, (found) => indent.repeat(found.length / INDENT.length));
  return indented.replaceAll('\n', lineEndOf(tree));
}
