/** What is under the pointer: its documentation, what a macro makes there, and which member it fills. */
import type { Location } from '../../language/diagnostic.ts';
import { NodeKind, type SyntaxTree } from '../../language/syntax/tree.ts';
import { ANY, describeType } from '../../language/types.ts';
import { isWorldFile } from '../../language/file-kinds.ts';
import type { Analysis } from './analysis.ts';
import { describeHead, describeItem, printMember } from './describe.ts';
import { describeInFaculty } from './faculties.ts';
import { typeOfLocal } from './locals.ts';
import { calleeNamed, printForm } from './macro-syntax.ts';
import { code, paragraphs, prose } from './markdown.ts';
import { noteOn } from './member-notes.ts';
import { mentionAt, type Mention } from './mentions.ts';
import { declarationOf, locate, macroUse } from './navigation.ts';
import { Slots } from './slots.ts';
import { descendants, isHead, itemAt, type Written } from './syntax.ts';
import { describeEntry, describeOwn, entryAt } from './world-words.ts';

export interface Hover extends Location {
  readonly markdown: string;
}

const LEAVES = new Set([NodeKind.Word, NodeKind.Variable, NodeKind.Wildcard, NodeKind.EmptySet]);

export function hover(analysis: Analysis, tree: SyntaxTree, offset: number): Hover | undefined {
  const mention = mentionAt(analysis, tree, offset);
  const node = mention?.node ?? leafAt(tree, offset);
  if (node === undefined) return undefined;
  const markdown = paragraphs(
    mention && describeName(analysis, mention),
    describeInFaculty(tree, node) ?? describeSlot(analysis, { tree, node }),
  );
  const place = mention === undefined ? tree.locateNode(node) : locate(mention);
  return markdown === '' ? undefined : { ...place, markdown };
}

function leafAt(tree: SyntaxTree, offset: number): number | undefined {
  const item = itemAt(tree, offset);
  return (item === undefined ? [] : descendants({ tree, node: item })).find(
    (node) => LEAVES.has(tree.kind(node)) && tree.start(node) <= offset && offset < tree.end(node),
  );
}

function describeName(analysis: Analysis, mention: Mention): string | undefined {
  const { kind, name, owner } = mention;
  if (kind === 'keyword') return describeEntry(entryAt(analysis, mention)!);
  if (kind === 'own') return describeOwn(analysis, name);
  if (kind === 'parameter') return code(`parameter ${name}`);
  if (kind === 'member') {
    const member = owner?.members.find((each) => each.name === name);
    return paragraphs(code(member ? printMember(member) : name), prose(noteOn({ owner: owner?.cls.name, name })));
  }
  const head = kind === 'head' ? analysis.head(name) : undefined;
  if (head !== undefined) return describeHead(analysis, head);
  const declared = declarationOf(analysis, mention);
  if (declared === undefined) return undefined;
  if (kind === 'local') return describeLocal(analysis, declared);
  const item = describeItem(analysis, { tree: declared.tree, node: declared.item });
  return kind === 'macro' ? paragraphs(item, describeExpansion(analysis, mention)) : item;
}

function describeLocal(analysis: Analysis, declared: Mention): string {
  if (declared.tree.kind(declared.node) === NodeKind.Label) return code(declared.tree.source(declared.node));
  const type = typeOfLocal(analysis, declared);
  return code(`variable ${declared.name}${type === ANY ? '' : `; ${describeType(type)}`}`);
}

function describeExpansion(analysis: Analysis, mention: Mention): string | undefined {
  const { tree, node } = macroUse(analysis, mention);
  const result = analysis.names.resolutions.expansions.get(tree.site(node))?.result;
  const callee = calleeNamed(analysis, mention.name);
  if (callee !== undefined && 'cls' in callee) return describeHead(analysis, callee);
  return result && paragraphs('Here it expands to', code(printForm(result)));
}

function describeSlot(analysis: Analysis, written: Written): string | undefined {
  if (isHead(written.tree, written.node) || isWorldFile(written.tree.file)) return undefined;
  const slot = new Slots(analysis).of(written);
  if (slot.name === undefined || analysis.head(slot.owner ?? '')?.cls.kind === 'operator') return undefined;
  return `**${prose(slot.name)}** ${prose(`of ${slot.owner}. ${noteOn(slot)}`.trim())}`;
}
