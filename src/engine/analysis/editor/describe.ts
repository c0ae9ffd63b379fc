/** What kind of thing a name is, and its documentation, for hovers, completions and the outline alike. */
import type { Declaration, Member } from '../../language/preprocess/declarations.ts';
import { NodeKind } from '../../language/syntax/tree.ts';
import type { Type } from '../../language/types.ts';
import { readingOf } from '../reading.ts';
import { schemaOf, type SchemaKind } from '../schemas.ts';
import { labelOf, type Analysis } from './analysis.ts';
import { commentOf } from './comments.ts';
import { instanceArguments, isSchema } from './instances.ts';
import { typeOfLabel } from './locals.ts';
import { code, paragraphs, prose } from './markdown.ts';
import { enclosingItem } from './navigation.ts';
import type { Written } from './syntax.ts';

export type NameKind =
  | SchemaKind
  | 'program'
  | 'group'
  | 'object'
  | 'variable'
  | 'parameter'
  | 'macro'
  | 'class'
  | 'operator'
  | 'command'
  | 'member'
  | 'keyword';

const KIND_BY_CLASS: ReadonlyMap<string, NameKind> = new Map([
  ['cst', 'state'],
  ['mdl', 'model'],
  ['pgm', 'program'],
  ['|pgm', 'program'],
  ['ipgm', 'program'],
  ['icpp_pgm', 'program'],
  ['grp', 'group'],
]);

export function kindOfDefinition(analysis: Analysis, definition: Written): NameKind {
  const object = analysis.objectOf(definition);
  const model = object?.cls.role === 'mdl' ? schemaOf(object) : undefined;
  // A model with errors has lost its patterns, and would pass for a state.
  if (model?.output !== undefined) return model.kind;
  return KIND_BY_CLASS.get(object?.cls.name ?? typeOfLabel(analysis, definition).className) ?? 'object';
}

export function kindOfHead({ cls }: Declaration): NameKind {
  return cls.kind === 'operator' ? 'operator' : 'class';
}

/** As a declaration writes it. */
export function printType({ kind, className, element }: Type): string {
  if (kind === 'set') return element === undefined ? '[]' : `[::${printType(element)}]`;
  return kind === 'class' ? className : kind === 'any' ? '' : kind;
}

export function printMember({ name, type }: Member): string {
  return `${name}:${printType(type)}`;
}

/** Markdown for a definition or directive. */
export function describeItem(analysis: Analysis, item: Written): string {
  const { tree, node } = item;
  const object = tree.kind(node) === NodeKind.Definition ? analysis.objectOf(item) : undefined;
  const comment = prose(commentOf(item));
  if (!isSchema(object) || object.members[1] === null) return paragraphs(code(tree.source(node)), comment);
  const lists = instanceArguments(object, false).map((list) => `[${list.join(' ')}]`);
  const heading = code(`${kindOfDefinition(analysis, item)} ${labelOf(item) ?? ''} ${lists.join(' ')}`);
  return paragraphs(heading, prose(`${readingOf(schemaOf(object))}.`), comment);
}

/** Markdown for a class, with the members of its templates written out, or for an operator. */
export function describeHead(analysis: Analysis, declaration: Declaration): string {
  const item = enclosingItem(analysis.writtenAt(declaration.site));
  if (declaration.cls.kind === 'operator') return describeItem(analysis, item);
  const members = declaration.members.map(printMember);
  return paragraphs(code(`(${[declaration.cls.name, ...members].join(' ')})`), prose(commentOf(item)));
}
