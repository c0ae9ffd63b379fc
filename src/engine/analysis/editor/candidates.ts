/** What could be written at a place, by kind of place. `completion.ts` picks the kind, and filters and ranks them. */
import { classesOf, takeStep } from '../../language/check/paths.ts';
import { BUNDLED_FILES } from '../../language/library.ts';
import type { Declaration } from '../../language/preprocess/declarations.ts';
import { isSetNode } from '../../language/syntax/tree.ts';
import { ANY, NIL, PRIMITIVES, SET, type Type } from '../../language/types.ts';
import type { Analysis } from './analysis.ts';
import { describeHead, describeItem, kindOfDefinition, kindOfHead, printType, type NameKind } from './describe.ts';
import { localsOf, typeOfLabel, typeOfLocal } from './locals.ts';
import { calleeNamed, classOfTerm, macroAt, resultOf, type Macro } from './macro-syntax.ts';
import { prose } from './markdown.ts';
import { isUsualValue, noteOn } from './member-notes.ts';
import { OBJECT, type Slot } from './slots.ts';
import { isDirective, type Written } from './syntax.ts';

export type CompletionKind = NameKind | 'snippet' | 'file';

export interface Details {
  readonly kind: CompletionKind;
  readonly detail: string;
  readonly markdown: string;
  /** In the snippet syntax that editors share. Without it, the label is inserted. */
  readonly snippet?: string;
}

/** Lower comes first. */
export enum Rank {
  Expected,
  Local,
  Own,
  Library,
  Unlikely,
}

export interface Candidate {
  readonly label: string;
  readonly rank: Rank;
  /** Worked out only for those that are shown. */
  details(): Details;
}

export interface Place {
  readonly analysis: Analysis;
  readonly item: Written;
  readonly offset: number;
  readonly slot: Slot;
  /** Whether a name goes with what has been typed. Asked first, since a Masterplan may have very many. */
  accepts(name: string): boolean;
}

const KEYWORDS = { nil: NIL, true: PRIMITIVES.bl, false: PRIMITIVES.bl, forever: PRIMITIVES.nb };
const PRIMITIVE_KINDS: ReadonlySet<string> = new Set(Object.keys(PRIMITIVES));

export function plain(label: string, kind: CompletionKind, rank: Rank, detail = '', note = ''): Candidate {
  return { label, rank, details: () => ({ kind, detail, markdown: prose(note) }) };
}

export function values(place: Place): Candidate[] {
  const { slot } = place;
  const keywords = Object.entries(KEYWORDS)
    .filter(([, type]) => fits(type, slot.type))
    .map(([name]) => plain(name, 'keyword', isUsualValue(slot, name) ? Rank.Expected : Rank.Unlikely));
  if (slot.region === 'program') keywords.push(plain('this', 'keyword', Rank.Unlikely, 'the running program'));
  const named = slot.type.kind === 'fid' ? functions(place) : labels(place);
  return [...locals(place), ...named, ...constants(place), ...keywords];
}

/** Classes, operators and macros with parameters, after `(`. */
export function heads(place: Place): Candidate[] {
  const { analysis, slot } = place;
  const declared = [...analysis.names.declarations.heads].flatMap(([label, head]) => {
    const rank = head.isTemplate || head.cls.kind === 'set' ? undefined : rankOfHead(head, head.result, slot);
    return rank === undefined ? [] : [headCandidate(analysis, label, head, rank)];
  });
  const macros = [...analysis.macros.keys()].flatMap((label): Candidate[] => {
    const callee = place.accepts(label) ? calleeNamed(analysis, label) : undefined;
    if (callee === undefined) return [];
    const head = 'cls' in callee ? callee : classOfBody(analysis, callee);
    const rank = rankOfHead(head, 'cls' in callee ? callee.result : typeOfMacro(analysis, callee), slot);
    if (rank === undefined) return [];
    return [
      'cls' in callee ? headCandidate(analysis, label, callee, rank) : macroCandidate(analysis, label, callee, rank),
    ];
  });
  return [...declared, ...macros];
}

/** The next step of a path. */
export function steps({ names: { declarations } }: Analysis, from: Type): Candidate[] {
  const members = classesOf(declarations, from).flatMap(({ cls }) => cls.memberNames);
  return [...new Set([...members, 'vw', 'mks', 'vws'])].flatMap((name) => {
    const step = takeStep(declarations, from, name);
    const note = noteOn({ owner: step?.owner?.cls.name, name });
    return step ? [plain(name, 'member', step.owner ? Rank.Expected : Rank.Local, printType(step.type), note)] : [];
  });
}

/** After the colon of a member, or the `#` of a variable. */
export function classNames(analysis: Analysis): Candidate[] {
  const classes = [...analysis.names.declarations.heads].filter(([, { cls }]) => cls.kind !== 'operator');
  return classes.map(([label, head]) => headCandidate(analysis, label, head, Rank.Own));
}

export function macroNames(analysis: Analysis): Candidate[] {
  return [...analysis.macros].map(([label, item]) => macroCandidate(analysis, label, macroAt(item), rankOfItem(item)));
}

function locals({ analysis, item, offset, slot: { region, type } }: Place): Candidate[] {
  const { tree } = item;
  const parameters = isDirective(item, 'def') ? macroAt(item).parameters : [];
  // The variables of a state or model hold throughout it, but those of a program only from their pattern on.
  const isInModel = region === 'pattern' || region === 'guard';
  const visible = [...localsOf(item)].filter(
    ([, node]) => tree.end(node) < offset || (isInModel && tree.start(node) > offset),
  );
  return [
    ...parameters.map((name) => plain(name, 'parameter', Rank.Local)),
    ...visible.flatMap(([name, node]) => {
      const own = typeOfLocal(analysis, { tree, node });
      if (!isInModel && type.kind !== 'class' && !fits(own, type)) return [];
      return [plain(region === 'pattern' ? `${name}:` : name, 'variable', Rank.Local, printType(own))];
    }),
  ];
}

/** Only those defined above can be used. */
function labels(place: Place): Candidate[] {
  const { analysis, item, slot } = place;
  const found: Candidate[] = [];
  for (const definition of analysis.names.items) {
    const { tree, node } = definition;
    if (tree === item.tree && node >= item.node) break;
    const label = tree.word(node + 1).text;
    if (!place.accepts(label) || analysis.labels.get(label) !== definition) continue;
    const isUsual = isUsualValue(slot, label);
    if (!isUsual && slot.type !== ANY && !fits(typeOfLabel(analysis, definition), slot.type)) continue;
    const details = (): Details => {
      const kind = kindOfDefinition(analysis, definition);
      const detail = kind === 'object' ? typeOfLabel(analysis, definition).className : kind;
      return { kind, detail, markdown: describeItem(analysis, definition) };
    };
    found.push({ label, rank: isUsual ? Rank.Expected : rankOfItem(definition), details });
  }
  // The nearest come first, so they are the ones kept if there are too many.
  return found.reverse();
}

function functions({ analysis }: Place): Candidate[] {
  return [...analysis.names.declarations.functions.keys()].map((label) => {
    const item = analysis.functionNamed(label)!;
    const details = (): Details => ({ kind: 'command', detail: 'command', markdown: describeItem(analysis, item) });
    return { label, rank: label.startsWith('_') ? Rank.Unlikely : rankOfItem(item), details };
  });
}

/** Macros without parameters that stand for a value. */
function constants(place: Place): Candidate[] {
  const { analysis, slot } = place;
  return [...analysis.macros].flatMap(([label, item]) => {
    if (!place.accepts(label) || calleeNamed(analysis, label) !== undefined) return [];
    const macro = macroAt(item);
    if (!fits(typeOfMacro(analysis, macro), slot.type)) return [];
    const rank = isUsualValue(slot, label) ? Rank.Expected : isBundled(item) ? Rank.Unlikely : Rank.Own;
    return [macroCandidate(analysis, label, macro, rank)];
  });
}

function headCandidate(analysis: Analysis, label: string, head: Declaration, rank: Rank): Candidate {
  const kind = kindOfHead(head);
  const detail = kind === 'class' ? head.cls.memberNames.slice(0, 6).join(' ') : kind;
  return { label, rank, details: () => ({ kind, detail, markdown: describeHead(analysis, head) }) };
}

function macroCandidate(analysis: Analysis, label: string, macro: Macro, rank: Rank): Candidate {
  const detail = macro.parameters.join(' ') || 'macro';
  return { label, rank, details: () => ({ kind: 'macro', detail, markdown: describeItem(analysis, macro) }) };
}

function rankOfHead(head: Declaration | undefined, result: Type, { type, region, name }: Slot): Rank | undefined {
  const kind = head?.cls.kind;
  if (type === OBJECT) return kind === 'object' ? Rank.Own : undefined;
  if (!fits(result, type) || (type.element !== undefined && result === ANY)) return undefined;
  if (type.kind === 'class' && result !== ANY) return Rank.Expected;
  const wantsOperator = region === 'guard' || (region === 'program' && type.kind !== 'any');
  const isUsual = region === 'pattern' || region === 'skeleton' ? name === undefined && head?.cls.isFact : false;
  return isUsual ? Rank.Expected : (kind === 'operator') === wantsOperator ? Rank.Own : Rank.Unlikely;
}

function rankOfItem(item: Written): Rank {
  return isBundled(item) ? Rank.Library : Rank.Own;
}

function isBundled({ tree }: Written): boolean {
  return BUNDLED_FILES.has(tree.file);
}

function classOfBody(analysis: Analysis, { tree, body }: Macro): Declaration | undefined {
  return body === undefined ? undefined : classOfTerm(analysis, { tree, node: body });
}

function typeOfMacro(analysis: Analysis, macro: Macro): Type {
  if (macro.body === undefined) return ANY;
  const { tree, node } = resultOf(analysis, { tree: macro.tree, node: macro.body });
  if (isSetNode(tree.kind(node))) return SET;
  return classOfBody(analysis, macro)?.result ?? tree.word(node).literal?.type ?? ANY;
}

/** Whether a value of one type is worth offering where another is expected. */
function fits(type: Type, expected: Type): boolean {
  if (type === ANY || expected === ANY) return true;
  if (expected.kind === 'xpr') return !PRIMITIVE_KINDS.has(type.kind) && type.kind !== 'set';
  if (expected.kind === 'class') return type === NIL || type.className === expected.className;
  return type.kind === expected.kind;
}
