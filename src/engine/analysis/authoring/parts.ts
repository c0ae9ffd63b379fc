/** A definition as the parts that an inspector shows and changes. They come from the syntax, so errors do no harm. */
import type { Location } from '../../language/diagnostic.ts';
import { isExpression, isSetNode, NodeKind, type SyntaxNode, type SyntaxTree } from '../../language/syntax/tree.ts';
import type { Analysis } from '../editor/analysis.ts';
import type { Refusal } from '../editor/changes.ts';
import { commentOf } from '../editor/comments.ts';
import { localsOf } from '../editor/locals.ts';
import { calleeNamed } from '../editor/macro-syntax.ts';
import { firstWord, objectNode } from '../editor/syntax.ts';
import { codeText } from '../lint/text/words.ts';
import { dependentOf, type Dependent } from './delete.ts';
import type { Ref, SectionName } from './gesture.ts';
import { needsOf } from './needs.ts';
import { isWritable } from './placement.ts';
import { orRefusal, refuse } from './refusal.ts';
import { definitionOf, subjectAt, subjectOf, titleOf, type Subject, type SubjectKind } from './subjects.ts';

export interface Field {
  readonly name: string;
  readonly text: string;
  readonly location: Location;
}

/** A pattern has the fields `class`, `after` and `before`, and one of: `object`, `attribute` and `value`; `command` and `args`; `raw`. */
export interface Part extends Field {
  readonly fields: readonly Field[];
}

export interface Inspection {
  readonly name: string | undefined;
  readonly kind: SubjectKind;
  readonly comment: string;
  readonly location: Location;
  readonly isEditable: boolean;
  readonly variables: readonly string[];
  /** The project's own definitions that it names. */
  readonly needs: readonly Dependent[];
  /** Parts can be added to a list, and removed from it. */
  readonly sections: readonly {
    readonly name: SectionName;
    readonly isList: boolean;
    readonly parts: readonly Part[];
  }[];
}

export interface Piece {
  readonly name: string;
  readonly node: SyntaxNode;
  /** If a macro stands for it. The node is then the use of that macro. */
  readonly text?: string;
}

export interface Section {
  readonly name: SectionName;
  /** The list, if it is written out. */
  readonly set?: SyntaxNode;
  /** The view list, if a macro stands for it. */
  readonly macro?: SyntaxNode;
  readonly parts: readonly (Piece & { readonly fields: readonly Piece[] })[];
}

const SCHEMA_LISTS: readonly SectionName[] = ['template', 'patterns', 'forward', 'backward', 'outputs'];
const PROGRAM_LISTS: readonly SectionName[] = ['template', 'inputs', 'guards', 'productions'];
const LISTS = new Map(
  Object.entries({ cst: SCHEMA_LISTS, mdl: SCHEMA_LISTS, pgm: PROGRAM_LISTS, '|pgm': PROGRAM_LISTS }),
);
const RATINGS = ['strength', 'count', 'success rate', 'previous success rate'];
const PAYLOADS = new Map(Object.entries({ 'mk.val': ['object', 'attribute', 'value'], cmd: ['command', 'args'] }));
const VIEW_MEMBERS = ['sync', 'time', 'saliency', 'resilience', 'group', 'origin'];
const SYNC_MODES = ['SYNC_ONCE', 'SYNC_PERIODIC', 'SYNC_HOLD', 'SYNC_AXIOM'];

export function inspect(analysis: Analysis, _tree: SyntaxTree, ref: Ref): Inspection | Refusal {
  return orRefusal(() => {
    const subject = subjectOf(analysis, ref);
    const { tree, name, kind } = subject;
    const field = ({ name: title, node, text = tree.source(node) }: Piece): Field => ({
      name: title,
      text,
      location: tree.locateNode(node),
    });
    const sections = sectionsOf(analysis, subject).map((section) => ({
      name: section.name,
      isList: (section.set ?? section.macro) !== undefined,
      parts: section.parts.map((part) => ({ ...field(part), fields: part.fields.map(field) })),
    }));
    const location = tree.locateNode(subject.node);
    const needs = needsOf(analysis, tree.source(subject.node))
      .filter((need) => isWritable(need.tree) && (need.tree !== tree || need.node !== subject.node))
      .map((need) => dependentOf(subjectAt(analysis, need)));
    const [comment, variables] = [commentOf(subject), [...localsOf(subject).keys()]];
    return { name, kind, comment, location, isEditable: isWritable(tree), variables, needs, sections };
  });
}

export function sectionOf(analysis: Analysis, subject: Subject, name: SectionName): Section {
  return (
    sectionsOf(analysis, subject).find((section) => section.name === name) ??
    refuse(`There is no "${name}" written out in ${titleOf(subject)}.`)
  );
}

function sectionsOf(analysis: Analysis, subject: Subject): Section[] {
  const { tree, node } = subject;
  const object = tree.kind(node) === NodeKind.Definition ? objectNode(subject) : undefined;
  if (object === undefined) return [];
  const views = tree.after(object) < tree.after(node) ? [viewsOf(analysis, subject, tree.after(object))] : [];
  const head = isExpression(tree.kind(object)) ? firstWord({ tree, node: object }) : undefined;
  const members = head === undefined ? [] : tree.children(object).slice(1);
  const lists = LISTS.get(head ?? '');
  if (lists === undefined) {
    const callee = calleeNamed(analysis, head);
    const names = callee === undefined ? [] : 'cls' in callee ? callee.cls.memberNames : callee.parameters;
    return [{ name: 'members', parts: named(names, members).map((piece) => ({ ...piece, fields: [] })) }, ...views];
  }
  const ratings = named(RATINGS, members.slice(lists.length)).map((piece) => ({ ...piece, fields: [] }));
  return [
    ...members.slice(0, lists.length).map((member, index) => listOf(tree, lists[index]!, member)),
    ...(head === 'mdl' ? [{ name: 'ratings' as const, parts: ratings }] : []),
    ...views,
  ];
}

function named(names: readonly string[], nodes: readonly SyntaxNode[]): Piece[] {
  return nodes.slice(0, names.length).map((node, index) => ({ name: names[index]!, node }));
}

function listOf(tree: SyntaxTree, name: SectionName, list: SyntaxNode): Section {
  const isSet = isSetNode(tree.kind(list));
  const parts = (isSet ? tree.children(list) : [list]).map((node) => ({
    name,
    node,
    fields: name === 'patterns' ? fieldsOfPattern(tree, node) : [],
  }));
  return { name, set: isSet ? list : undefined, parts };
}

function fieldsOfPattern(tree: SyntaxTree, pattern: SyntaxNode): Piece[] {
  const headOf = (node: SyntaxNode): string => (isExpression(tree.kind(node)) && firstWord({ tree, node })) || '';
  const [head, payload, ...timings] = tree.children(pattern);
  if (!/^\|?fact$/.test(headOf(pattern)) || head === undefined || payload === undefined) return [];
  const names = PAYLOADS.get(headOf(payload));
  const content = names ? named(names, tree.children(payload).slice(1)) : [{ name: 'raw', node: payload }];
  return [{ name: 'class', node: head }, ...content, ...named(['after', 'before'], timings)];
}

function viewsOf(analysis: Analysis, { tree, object }: Subject, list: SyntaxNode): Section {
  const names = [...VIEW_MEMBERS, ...(object?.cls.role === 'grp' ? ['cov', 'visibility'] : ['activation'])];
  const written = tree.children(list);
  const isView = (node: SyntaxNode): boolean => isSetNode(tree.kind(node)) && !isSetNode(tree.kind(node + 1));
  if (isSetNode(tree.kind(list)) && written.every(isView))
    return {
      name: 'views',
      set: list,
      parts: written.map((node) => ({ name: 'views', node, fields: named(names, tree.children(node)) })),
    };
  const parts = (definitionOf(analysis, object)?.views ?? []).map((view) => {
    const texts = view.map(
      (member, index) => (index === 0 && typeof member === 'number' && SYNC_MODES[member]) || codeText(member),
    );
    const fields = texts.map((text, index) => ({ name: names[index] ?? '', node: list, text }));
    return { name: 'views', node: list, text: `[${texts.join(' ')}]`, fields };
  });
  return { name: 'views', macro: list, parts };
}
