/** The edits that fixes are made of. Each keeps comments and line ends, and is `undefined` where it is not safe. */
import { NodeKind, type SyntaxTree } from '../../../language/syntax/tree.ts';
import type { Span } from '../../../language/sources.ts';
import type { Fix, TextEdit } from '../../edits.ts';
import { textOf, writtenAt, type Written } from './source.ts';

export type Edit = TextEdit | undefined;

/** A fix needs all its edits. Text that was copied from undecodable bytes could not be written back as it was. */
export function fix(title: string, edits: readonly Edit[]): Fix | undefined {
  const safe = edits.filter((edit): edit is TextEdit => edit !== undefined && !edit.text.includes('\uFFFD'));
  return safe.length === edits.length && safe.length > 0 ? { title, edits: safe } : undefined;
}

export function replace(written: Written, text: string | undefined): Edit {
  const { tree, start, end, isReplaceable } = written;
  return isReplaceable && text !== undefined ? { file: tree.file, start, end, text } : undefined;
}

/** The text, if it means the same wherever it is put. */
export function movableText(written: Written): string | undefined {
  const text = textOf(written);
  const isBare = written.tree.kind(written.node) === NodeKind.BareExpression;
  if (!written.isReplaceable || /[\r\n]/.test(text)) return undefined;
  return isBare ? `(${text})` : text;
}

/** Puts `members[order[i]]` in place i. */
export function reorder(members: readonly Written[], order: readonly number[]): Edit[] {
  return order.flatMap((from, to) => (from === to ? [] : [replace(members[to]!, movableText(members[from]!))]));
}

export function wrap({ tree, node, start, end, isReplaceable }: Written, before: string, after: string): Edit[] {
  if (!isReplaceable || tree.kind(node) === NodeKind.BareExpression || endsByIndentation(tree, node))
    return [undefined];
  return [insertAt(tree, start, before), insertAt(tree, end, after)];
}

/** Adds elements to a set, in front of the one at `index` or at the end. A block gets a line for each. */
export function insertInto(set: Written, index: number, texts: readonly string[]): Edit {
  const { tree, node } = set;
  const children = tree.children(node);
  if (!set.isSpeltOut) return undefined;
  if (children.length === 0) return replace(set, `[${texts.join(' ')}]`);
  const neighbour = children[index] ?? children.at(-1)!;
  const indent = indentBefore(tree, tree.start(neighbour));
  const gap = indent !== undefined && tree.kind(node) === NodeKind.BlockSet ? lineEndOf(tree) + indent : ' ';
  if (index < children.length) return insertAt(tree, tree.start(neighbour), texts.join(gap) + gap);
  if (endsByIndentation(tree, neighbour)) return undefined;
  const end = tree.end(neighbour);
  return insertAt(tree, gap === ' ' ? end : (endOfLineAfter(tree, end) ?? end), gap + texts.join(gap));
}

/** Takes the element at `index` out of a set, with its line if nothing else is on it. */
export function removeFrom(set: Written, index: number): Edit {
  const { tree, node } = set;
  const children = tree.children(node);
  if (!set.isSpeltOut) return undefined;
  const element = writtenAt(tree, children[index]!);
  if (children.length > 1) return remove(element);
  // `[]` at the end of a line would open a set of whatever is deeper below it.
  return textOf(set).includes(';') ? remove(element) : replace(set, '|[]');
}

export function remove({ tree, start, end }: Span): Edit {
  const { text, file } = tree;
  if (text.slice(start, end).includes(';')) return undefined;
  const indent = indentBefore(tree, start);
  const restOfLine = matchAt(/[ \t]*(?:\r\n?|\n|$)/y, text, end);
  if (indent !== undefined && restOfLine !== undefined) {
    return { file, start: start - indent.length, end: end + restOfLine.length, text: '' };
  }
  if (indent === undefined && text[start - 1] === ' ') return { file, start: start - 1, end, text: '' };
  return { file, start, end: end + (matchAt(/ */y, text, end)?.length ?? 0), text: '' };
}

/** Adds lines above a definition. */
export function linesAbove({ tree, start, isReplaceable }: Written, lines: readonly string[]): Edit {
  const indent = indentBefore(tree, start);
  if (!isReplaceable || indent === undefined) return undefined;
  return insertAt(tree, start, lines.map((line) => line + lineEndOf(tree) + indent).join(''));
}

/** Adds lines below a definition. */
export function linesBelow({ tree, end, isReplaceable }: Written, lines: readonly string[]): Edit {
  const at = endOfLineAfter(tree, end);
  if (!isReplaceable || at === undefined) return undefined;
  return insertAt(tree, at, lines.map((line) => lineEndOf(tree) + line).join(''));
}

export function linesAtEnd(tree: SyntaxTree | undefined, lines: readonly string[]): Edit {
  if (tree === undefined) return undefined;
  const lineEnd = lineEndOf(tree);
  // The blank line also ends a comment that goes on.
  const gap = /[\r\n]/.test(tree.text.slice(-1)) ? lineEnd : lineEnd + lineEnd;
  return insertAt(tree, tree.text.length, gap + lines.map((line) => line + lineEnd).join(''));
}

export function insertAt({ file }: SyntaxTree, at: number, text: string): TextEdit {
  return { file, start: at, end: at, text };
}

export function lineEndOf({ text }: SyntaxTree): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** The white space in front of an offset, if it is all that the line has there. */
export function indentBefore({ text }: SyntaxTree, offset: number): string | undefined {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return start === 0 || /[\r\n\uFEFF]/.test(text.charAt(start - 1)) ? text.slice(start, offset) : undefined;
}

/** Where the line ends, if only a comment follows the offset, and that comment does not go on. */
function endOfLineAfter({ text }: SyntaxTree, offset: number): number | undefined {
  const rest = matchAt(/[ \t]*(?:;[^\r\n]*)?(?=[\r\n]|$)/y, text, offset);
  return rest === undefined || rest.endsWith(' ..') ? undefined : offset + rest.length;
}

/** Whatever is put right after such a node would become a part of it. */
function endsByIndentation(tree: SyntaxTree, node: number): boolean {
  const kind = tree.kind(tree.kind(node) === NodeKind.Label ? node + 1 : node);
  return kind === NodeKind.BlockSet || kind === NodeKind.BareExpression;
}

function matchAt(sticky: RegExp, text: string, offset: number): string | undefined {
  sticky.lastIndex = offset;
  return sticky.exec(text)?.[0];
}
