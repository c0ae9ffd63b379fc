/** The members of the expression or view that the cursor is in, and which of them it is at. */
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import { ANY, describeType } from '../../language/types.ts';
import type { Analysis } from './analysis.ts';
import { commentOf } from './comments.ts';
import { calleeNamed } from './macro-syntax.ts';
import { prose } from './markdown.ts';
import { noteOn } from './member-notes.ts';
import { enclosingItem } from './navigation.ts';
import { Slots, type Layout, type Slot } from './slots.ts';
import { cursorAt, isInCode } from './syntax.ts';

export interface Signature {
  readonly label: string;
  /** Where each member is in the label. */
  readonly members: readonly { readonly start: number; readonly end: number; readonly markdown: string }[];
  /** May lie past the last member. */
  readonly active: number;
  readonly markdown: string;
}

export function signature(analysis: Analysis, tree: SyntaxTree, offset: number): Signature | undefined {
  if (!isInCode(tree, offset)) return undefined;
  const { around, index } = cursorAt(tree, offset);
  const slots = new Slots(analysis);
  for (let depth = around.length - 1; depth > 0; depth--) {
    const written = { tree, node: around[depth]! };
    const layout = slots.layout(written, slots.of(written));
    const inner = around[depth + 1];
    const child = inner === undefined ? index : tree.children(written.node).indexOf(inner);
    if (layout !== undefined && child >= layout.first) return signatureOf(analysis, layout, child - layout.first);
  }
  return undefined;
}

function signatureOf(analysis: Analysis, layout: Layout, active: number): Signature {
  const { title, kind, first, names } = layout;
  let label = first === 1 ? `(${title} ` : `${title} [`;
  const members = names.map((name, index) => {
    const start = label.length;
    label += `${kind === 'operator' ? `operand${name}` : name} `;
    return { start, end: label.length - 1, markdown: index === active ? describeMember(layout.slot(index)) : '' };
  });
  const callee = first === 1 ? calleeNamed(analysis, title) : undefined;
  const declared = callee && ('cls' in callee ? enclosingItem(analysis.writtenAt(callee.site)) : callee);
  // The help covers the lines above the cursor, so past the first member it keeps to the member.
  const markdown = declared === undefined || active > 0 ? '' : prose(commentOf(declared));
  return { label: label.trimEnd() + (first === 1 ? ')' : ']'), members, active, markdown };
}

function describeMember(slot: Slot): string {
  const type = slot.type === ANY ? '' : `Takes ${describeType(slot.type)}.`;
  return prose(`${noteOn(slot)} ${type}`.trim());
}
