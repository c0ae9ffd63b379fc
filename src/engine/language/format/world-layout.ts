/** Lays out a world file: three spaces to a level. The spaces within a line stay, as authors line values up with them. */
import { TAB_WIDTH } from '../syntax/lexer.ts';
import { NodeKind, type SyntaxNode, type SyntaxTree } from '../syntax/tree.ts';
import { LINE_END } from './gap.ts';

const INDENT = 3;

export function layOutWorld(tree: SyntaxTree, lineEnd: string): string {
  const lines = tree.text.replace(/^\uFEFF/, '').split(LINE_END);
  const widthOf = (index: number): number =>
    /^\s*/.exec(lines[index]!)![0].replaceAll('\t', ' '.repeat(TAB_WIDTH)).length;
  const widths = new Map<number, number>();
  const place = (node: SyntaxNode, depth: number): void => {
    const below = tree.children(node).filter((child) => tree.kind(child) === NodeKind.Statement);
    const last = below[0] === undefined ? node : tree.children(node).findLast((child) => child < below[0]!)!;
    const { line, endLine } = tree.locate(tree.start(node), tree.end(last));
    // The lines that continue this one move with it.
    const shift = tree.kind(node) === NodeKind.Inactive ? 0 : depth * INDENT - widthOf(line - 1);
    for (let index = line - 1; index < endLine; index++) widths.set(index, Math.max(0, widthOf(index) + shift));
    for (const child of below) place(child, depth + 1);
  };
  for (const node of tree.children()) place(node, 0);
  // A comment goes with the code below it.
  for (let index = lines.length - 1; index >= 0; index--)
    widths.set(index, widths.get(index) ?? widths.get(index + 1) ?? 0);
  const laidOut = lines.map((line, index) => (line.trim() === '' ? '' : ' '.repeat(widths.get(index)!) + line.trim()));
  const text = laidOut
    .join('\n')
    .replace(/\n{4,}/g, '\n\n\n')
    .trim();
  return text === '' ? '' : `${text}\n`.replaceAll('\n', lineEnd);
}
