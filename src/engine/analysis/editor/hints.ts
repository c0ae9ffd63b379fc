/**
 * Names for members that are known only by position. A member gets one only if its own text says nothing: a bare number
 * in a view, a group or a rating; a set of guards alone on its line; an argument of an instance under another name.
 */
import { isSetNode, NodeKind, type SyntaxNode, type SyntaxTree } from '../../language/syntax/tree.ts';
import type { Analysis } from './analysis.ts';
import { prose } from './markdown.ts';
import { noteOn } from './member-notes.ts';
import { Slots, type Layout, type Slot } from './slots.ts';
import { isDirective, itemsWithin, lineStart, type Written } from './syntax.ts';

export interface Hint {
  readonly line: number;
  readonly column: number;
  readonly text: string;
  /** Of the member. A hint before a set that opens a line would hide the indentation, which has meaning. */
  readonly side: 'before' | 'after';
  readonly markdown: string;
}

/** The classes in which bare values crowd together. In a fact or a vector they are few, and their order is familiar. */
const CROWDED = new Set(['grp', 'mdl', 'ipgm', 'icpp_pgm', 'sim', 'perf']);
const WITH_SECTIONS = new Set(['mdl', 'cst', 'pgm', '|pgm']);

export function hints(analysis: Analysis, tree: SyntaxTree, start: number, end: number): Hint[] {
  const found: Hint[] = [];
  const visit = (parent: Written, slot: Slot, slots: Slots): void => {
    const layout = slots.layout(parent, slot);
    tree.children(parent.node).forEach((node, index) => {
      if (tree.end(node) < start || tree.start(node) > end) return;
      const hint = layout && hintFor({ tree, node }, layout, index - layout.first);
      if (hint) found.push(hint);
      if (tree.after(node) > node + 1) visit({ tree, node }, slots.ofChild(parent, slot, index), slots);
    });
  };
  for (const node of itemsWithin(tree, start, end)) {
    const slots = new Slots(analysis);
    const isMacro = isDirective({ tree, node }, 'def');
    if (isMacro || tree.kind(node) === NodeKind.Definition) visit({ tree, node }, slots.of({ tree, node }), slots);
  }
  return found;
}

function hintFor({ tree, node }: Written, layout: Layout, member: number): Hint | undefined {
  const name = layout.names[member];
  if (name === undefined || name === 'psln_thr') return undefined;
  const side = WITH_SECTIONS.has(layout.title) && isAloneOnLine(tree, node) ? 'after' : 'before';
  if (side === 'before' && !saysNothing({ tree, node }, layout, name)) return undefined;
  const offset = side === 'after' ? tree.text.indexOf(']', tree.start(node)) + 1 : tree.start(node);
  const { line, column } = tree.locate(offset, offset);
  return { line, column, text: name.replace(/^_/, ''), side, markdown: prose(noteOn(layout.slot(member))) };
}

function saysNothing({ tree, node }: Written, { kind, title }: Layout, name: string): boolean {
  const { text, literal } = tree.word(node);
  if (kind === 'arguments') return tree.after(node) === node + 1 && text !== '' && text !== name;
  const isBare = literal !== undefined && ['nb', 'bl', 'us'].includes(literal.type.kind) && text !== 'forever';
  return isBare && (kind === 'view' || kind === 'macro' || (kind === 'class' && CROWDED.has(title)));
}

function isAloneOnLine(tree: SyntaxTree, node: SyntaxNode): boolean {
  if (!isSetNode(tree.kind(node))) return false;
  const alone = /[ \t]*\|?\[\][ \t]*$/my;
  alone.lastIndex = lineStart(tree.text, tree.start(node));
  return alone.test(tree.text);
}
