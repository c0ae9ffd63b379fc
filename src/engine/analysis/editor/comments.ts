/** What the comments around an item say about it, and the headings that divide a file. */
import { NodeKind, type SyntaxTree } from '../../language/syntax/tree.ts';
import { itemAt, type Written } from './syntax.ts';

/** `; ---- Title ----` */
const HEADING = /^[ \t]*;+[ \t]*[-=]{3,}[ \t]*([^-=\s].*)$/gm;
export const RULE = /^\s*;+\s*[-=]{3,}/;
const LONGEST_RUN = 12;

export interface Heading {
  readonly title: string;
  readonly start: number;
  readonly end: number;
}

export function headingsOf({ text }: SyntaxTree): Heading[] {
  return Array.from(text.matchAll(HEADING), ({ index, 0: line, 1: title = '' }) => {
    return { title: title.slice(0, title.search(/[^-=\s][-=\s]*$/) + 1), start: index, end: index + line.length };
  });
}

/** The comment above an item and the one at its end. A directive with neither shares the comment above its block. */
export function commentOf(item: Written): string {
  const { tree, node } = item;
  const trailing = /[ \t]*;+(.*)/y;
  trailing.lastIndex = tree.end(node);
  const own = [above(item).comment, trailing.exec(tree.text)?.[1]?.trim()].filter(Boolean).join('\n\n');
  let current: Written | undefined = item;
  for (let step = 0; own === '' && step < LONGEST_RUN; step++) {
    if (current === undefined || tree.kind(current.node) !== NodeKind.Directive) break;
    const { comment, neighbour } = above(current);
    if (comment !== '') return comment;
    current = neighbour;
  }
  return own;
}

/** The lines of comment that touch the item, and the item that ends on the line before it. */
function above({ tree, node }: Written): { comment: string; neighbour: Written | undefined } {
  const previous = itemAt(tree, tree.start(node) - 1);
  const gap = tree.text.slice(previous === undefined ? 0 : tree.end(previous), tree.start(node));
  const lines = gap.split(/\r\n?|\n/).slice(previous === undefined ? 0 : 1, -1);
  const kept = lines.slice(lines.findLastIndex((line) => line.trim() === '' || RULE.test(line)) + 1);
  const comment = kept.map((line) => line.replace(/^\s*;+ ?/, '')).join('\n');
  return { comment, neighbour: previous !== undefined && lines.length === 0 ? { tree, node: previous } : undefined };
}
