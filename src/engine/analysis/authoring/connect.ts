/** What it means to draw a line from one definition to another. */
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import { stemOf } from '../../learning/abstraction.ts';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { printValue } from '../../terms/print.ts';
import { Atom, hasRole, membersOf, Variable, type Value } from '../../terms/value.ts';
import type { Analysis } from '../editor/analysis.ts';
import type { Refusal } from '../editor/changes.ts';
import { localsOf } from '../editor/locals.ts';
import { capital } from '../lint/text/words.ts';
import { changePart } from './change-part.ts';
import type { Editing } from './editing.ts';
import type { Connecting, Connection, Fact, Ref } from './gesture.ts';
import { leavesOf, patternsOf, targetOf } from './leaves.ts';
import { allNeedsOf } from './needs.ts';
import { moveToGroup } from './rearrange.ts';
import { orRefusal, refuse } from './refusal.ts';
import { addRequirement } from './requirement.ts';
import { editable, subjectAt, subjectOf, titleOf, type Subject, type SubjectKind } from './subjects.ts';
import { VariableNames } from './words.ts';

type Ways = Partial<Record<SubjectKind, readonly Connection[]>>;

const CONDITION: readonly Connection[] = ['cause'];

/** By the kind of the source, and then of the target. Anything with a view can also go to a group. */
const WAYS: Partial<Record<SubjectKind, Ways>> = {
  state: {
    model: ['requirement', 'anti-requirement', 'cause'],
    state: ['member'],
    drive: ['goal'],
    requirement: CONDITION,
    'anti-requirement': CONDITION,
  },
  attribute: { state: ['member'], model: ['effect', 'cause'], drive: ['goal'] },
  command: { model: ['cause'] },
  model: { model: ['reuse'] },
};

const ADVICE: Partial<Record<SubjectKind, string>> = {
  state: 'A state can be required by a model, be a member of a state, or be the goal of a drive.',
  attribute: 'An attribute can be a member of a state, the effect or cause of a model, or the goal of a drive.',
  command: 'A command can be the cause of a model.',
  model: 'A model can be reused by another model. For a requirement, draw the line from the state to the model.',
  entity: 'An entity is the object or the value of a fact. Connect an attribute, and name the entity there.',
  drive: 'Draw the line to the drive, from the state or attribute that is its goal.',
};

/** The meanings that the line can have, the usual one first. It compiles nothing, so it can follow the pointer. */
export function canConnect(
  analysis: Analysis,
  _tree: SyntaxTree,
  from: Ref,
  to: Ref,
): { readonly ways: readonly Connection[] } | Refusal {
  return orRefusal(() => ({ ways: waysBetween(analysis, subjectOf(analysis, from), endOf(analysis, to)) }));
}

/** The entity that names a drive stands for its top-level model. */
function endOf(analysis: Analysis, ref: Ref): Subject {
  const subject = subjectOf(analysis, ref);
  if (subject.kind !== 'entity') return subject;
  const model = analysis.names.definitions.find(
    ({ object }) => object.cls.role === 'mdl' && payloadOf(patternsOf(object)[1]) === subject.object,
  );
  return model ? subjectAt(analysis, analysis.writtenAt(model.object.site)) : subject;
}

function waysBetween(analysis: Analysis, source: Subject, target: Subject): readonly Connection[] {
  const [from, to] = [titleOf(source), titleOf(target)];
  if (source.tree === target.tree && source.node === target.node) refuse('Nothing can be connected to itself.');
  if (target.kind === 'group' && editable(source).object !== undefined) return ['group'];
  const ways = WAYS[source.kind]?.[target.kind];
  if (ways === undefined)
    refuse(
      `A line from ${from} to ${to} would have no meaning. ${ADVICE[source.kind] ?? 'It can only be moved to a group.'}`,
    );
  if (source.name === undefined) refuse(`Give ${from} a label first, so that it can be named.`);
  const rests = allNeedsOf(analysis, source.tree.source(source.node), () => true).some(
    ({ tree, node }) => tree === target.tree && node === target.node,
  );
  if (hasRequirement(analysis, source, target)) refuse(`${capital(from)} is a condition of ${to} already.`);
  const open = ways.filter((way) => (way.endsWith('requirement') ? target.name !== undefined : !rests));
  if (open.length === 0) refuse(`${capital(from)} rests on ${to}, so that would be a circle.`);
  if (!open[0]!.endsWith('requirement')) editable(target);
  return open;
}

function hasRequirement({ names }: Analysis, state: Subject, model: Subject): boolean {
  return names.definitions.some(({ object }) => {
    const [left, right] = object.cls.role === 'mdl' ? patternsOf(object) : [];
    return targetOf(payloadOf(left)) === state.object && targetOf(payloadOf(right)) === model.object;
  });
}

/** @returns the label of what was made or changed */
export function connect(editing: Editing, gesture: Connecting): string | undefined {
  const { analysis } = editing;
  const [source, target] = [subjectOf(analysis, gesture.source), endOf(analysis, gesture.target)];
  const ways = waysBetween(analysis, source, target);
  const way = gesture.as ?? ways[0]!;
  if (!ways.includes(way))
    refuse(`A line from ${titleOf(source)} to ${titleOf(target)} can only mean: ${ways.join(', ')}.`);
  if (way === 'requirement' || way === 'anti-requirement')
    return addRequirement(editing, source.object!, target, way === 'requirement', gesture.bindings);
  if (way === 'group') return moveToGroup(editing, source, target);
  const value = factFor(analysis, source, target, way, gesture);
  if (way === 'member') changePart(editing, target, { kind: 'add-part', section: 'patterns', value });
  else changePart(editing, target, { kind: 'set-part', section: 'patterns', index: way === 'effect' ? 1 : 0, value });
  return target.name;
}

/** An attribute keeps the object, and the value, of the fact that it replaces. A new member gets a variable of its own. */
function factFor(
  analysis: Analysis,
  source: Subject,
  target: Subject,
  way: Connection,
  { object, value }: Connecting,
): Fact {
  const name = source.name!;
  if (source.kind === 'command') return { command: name, args: argumentsFor(analysis, source, target) };
  if (source.kind !== 'attribute') return { instance: name };
  const patterns = patternsOf(target.object!);
  const [replaced] = way === 'member' ? [] : leavesOf([patterns[way === 'effect' ? 1 : 0] ?? null], 0);
  const nearest = replaced ?? leavesOf(patterns, 0)[0];
  const names = new VariableNames(analysis, localsOf(target).keys());
  return {
    object: object ?? (nearest ? show(nearest.object) : names.take('Thing')),
    attribute: name,
    value: value ?? (replaced ? show(replaced.value) : names.take(stemOf(source.object))),
  };
}

function show(value: Value): string {
  return printValue(value, { declaring: true });
}

/** As many as the command has elsewhere: those of the old cause, then the effect's object and value. */
function argumentsFor(analysis: Analysis, { tree, node, name }: Subject, target: Subject): string[] {
  const causeOf = (model: Subject['object']): Value =>
    model?.cls.role === 'mdl' ? payloadOf(patternsOf(model)[0]) : null;
  const argsOf = (cause: Value): readonly Value[] => (hasRole(cause, 'cmd') ? membersOf(cause.members[1]) : []);
  const isThis = (cause: Value): boolean =>
    hasRole(cause, 'cmd') && cause.members[0] instanceof Atom && cause.members[0].text === name;
  const use = analysis.names.definitions.map(({ object }) => causeOf(object)).find(isThis);
  const count = use === undefined ? tree.children(node + 1).length - 1 : argsOf(use).length;
  const effects = leavesOf(patternsOf(target.object!).slice(1), 0).flatMap(({ object, value }) =>
    value instanceof Variable ? [object, value] : [object],
  );
  const known = [...new Set([...argsOf(causeOf(target.object)), ...effects])];
  const names = new VariableNames(analysis, localsOf(target).keys());
  return Array.from({ length: count }, (_, index) =>
    index < known.length ? show(known[index]!) : names.take('Amount'),
  );
}
