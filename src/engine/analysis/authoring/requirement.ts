/** The model that says when another works or fails: a state on its left, and an instance of that model on its right. */
import { intersection, memoize, union } from 'es-toolkit';
import { quote } from '../../language/wording.ts';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { printValue } from '../../terms/print.ts';
import { isSet, Labelled, membersOf, ObjectValue, Variable, type Value } from '../../terms/value.ts';
import { variablesOf } from '../../terms/variables.ts';
import type { Analysis } from '../editor/analysis.ts';
import { ViewMember } from '../lint/study/survey.ts';
import { thingWith } from './counterparts.ts';
import type { Editing } from './editing.ts';
import { declaring, instanceText, term } from './fields.ts';
import { activeIn, factText, schemaText } from './layout.ts';
import { leavesOf, parametersOf, patternsOf, timingsOf } from './leaves.ts';
import { revisedObject } from './needs.ts';
import { sectionOf } from './parts.ts';
import { refuse } from './refusal.ts';
import { adding } from './replacing.ts';
import { definitionOf, editable, type Subject } from './subjects.ts';
import { VariableNames } from './words.ts';

/** What a model's variables are for. Times are left out. */
interface Roles {
  readonly template: readonly Variable[];
  /** Those that a requirement may give a value: all that no forward guard computes. */
  readonly open: readonly Variable[];
  /** Those that the effect rests on, and that the cause does not give. */
  readonly lacking: readonly Variable[];
  readonly inPatterns: readonly Variable[];
}

function rolesOf(model: ObjectValue): Roles {
  const timings = timingsOf(model);
  const [left, right] = patternsOf(model).map(payloadOf);
  const forward = membersOf(model.members[2]);
  const computed = forward.flatMap((guard) => (guard instanceof Labelled ? guard.variable : []));
  const isOpen = (variable: Variable): boolean => !timings.has(variable) && !computed.includes(variable);
  const inCause = variablesOf(left ?? null);
  return {
    template: variablesOf(parametersOf(model)[0]).filter(isOpen),
    open: variablesOf(parametersOf(model)).filter(isOpen),
    lacking: variablesOf([right ?? null, forward]).filter(
      (variable) => isOpen(variable) && !inCause.includes(variable),
    ),
    inPatterns: variablesOf(patternsOf(model)),
  };
}

/** What the state gives each variable of the model: its namesake, or else what has the same place in a fact. */
function match(analysis: Analysis, state: ObjectValue, model: ObjectValue, roles: Roles): Map<string, Value> {
  const offered = offeredBy(state);
  const given = new Map<string, Value>();
  const give = (variable: Value | undefined, value: Value): void => {
    const isUsed = value instanceof Variable && ([...given.values()].includes(value) || !offered.includes(value));
    if (variable instanceof Variable && roles.open.includes(variable) && !given.has(variable.name) && !isUsed)
      given.set(variable.name, value);
  };
  for (const variable of offered)
    give(
      roles.open.find(({ name }) => name === variable.name),
      variable,
    );
  const facts = leavesOf(patternsOf(state)).filter(({ holds }) => holds);
  for (const effect of leavesOf(patternsOf(model).toReversed())) {
    const subject = effect.object instanceof Variable ? given.get(effect.object.name) : effect.object;
    const alike = facts.filter(({ attribute }) => attribute === effect.attribute);
    const fact =
      alike.find(({ object }) => object === subject) ??
      alike.find(
        ({ object }) => subject === undefined || (object instanceof Variable && subject instanceof ObjectValue),
      );
    if (fact === undefined) continue;
    give(effect.object, fact.object);
    // The value that the effect replaces is the one that only the template and the guards have.
    const old = roles.template.find((variable) => !roles.inPatterns.includes(variable) && !given.has(variable.name));
    const [only, ...more] = isSet(fact.value) ? fact.value : [];
    if (variablesOf(fact.value).every((each) => offered.includes(each)))
      give(old, only instanceof Variable && more.length === 0 ? only : fact.value);
  }
  for (const { object, attribute } of leavesOf(patternsOf(model).toReversed())) {
    const thing = object instanceof Variable && !given.has(object.name) && thingWith(analysis, attribute, facts);
    if (thing) give(object, thing);
  }
  return given;
}

function offeredBy(state: ObjectValue): Variable[] {
  const timings = timingsOf(state);
  return variablesOf(parametersOf(state)).filter((variable) => !timings.has(variable));
}

/** The one value that the model still lacks is the one that the state has left, but a thing is never a quantity. */
function pairLast(state: ObjectValue, model: ObjectValue, roles: Roles, given: Map<string, Value>): void {
  const needed = union(roles.lacking, intersection(roles.template, roles.inPatterns));
  const [wanted, ...more] = needed.filter(({ name }) => !given.has(name));
  if (wanted === undefined || more.length > 0) return;
  const isThing = (schema: ObjectValue, variable: Variable): boolean =>
    leavesOf(patternsOf(schema)).some(({ object }) => object === variable);
  const fits = (variable: Variable): boolean =>
    isThing(state, variable) ? roles.inPatterns.includes(wanted) : !isThing(model, wanted);
  const used = variablesOf([...given.values()]);
  const spare = offeredBy(state).filter((variable) => !used.includes(variable) && fits(variable));
  if (spare.length === 1) given.set(wanted.name, spare[0]!);
}

/** @returns its label */
export function addRequirement(
  editing: Editing,
  state: ObjectValue,
  target: Subject,
  holds: boolean,
  bindings: Readonly<Record<string, string>> = {},
): string {
  const { analysis } = editing;
  const roles = rolesOf(target.object!);
  const own = variablesOf(parametersOf(state)).map(({ name }) => name);
  const matched = match(analysis, state, target.object!, roles);
  // An anti-requirement needs no value, and a wrong guess would keep it from ever blocking.
  if (holds) pairLast(state, target.object!, roles, matched);
  const given = new Map([...matched].map(([name, value]) => [name, printValue(value, { declaring: true })]));
  for (const [name, field] of Object.entries(bindings)) {
    if (!roles.open.some((variable) => variable.name === name))
      refuse(`${quote(target.name!)} takes no value for ${quote(name)}.`);
    given.set(name, declaring(analysis, term(field)));
  }
  const missing = holds ? roles.lacking.find(({ name }) => !given.has(name)) : undefined;
  if (missing)
    refuse(
      `${quote(target.name!)} needs a value for ${quote(missing.name)}, and ${quote(state.label!)} has no variable of that name or role. Add a fact with it to the state.`,
    );
  const model = holds
    ? withTemplate(
        editing,
        target,
        roles.lacking.filter((each) => !roles.template.includes(each)),
      )
    : target.object!;

  const names = new VariableNames(analysis, own);
  const interval = [names.take('T0'), names.take('T1')].map((name) => `${name}:`);
  const timings = timingsOf(model);
  const held = variablesOf(parametersOf(model)[0])
    .filter((variable) => timings.has(variable))
    .slice(-2);
  const argumentFor = memoize(
    (variable: Variable) =>
      interval[held.indexOf(variable)] ?? given.get(variable.name) ?? `${names.take(variable.name)}:`,
  );
  const patterns = [
    factText(
      instanceText(state, ({ name }) => `${name}:`),
      interval,
    ),
    factText(instanceText(model, argumentFor), interval, holds),
  ];
  const host = definitionOf(analysis, target.object)?.views[0]?.[ViewMember.HOST];
  const outputs = membersOf(target.object!.members[4])
    .slice(0, 1)
    .map((group) => printValue(group));
  const label = editing.invented(`${target.name}_${holds ? 'works' : 'fails'}`);
  const text = schemaText('mdl', label, { patterns, outputs, views: activeIn(host ? printValue(host) : 'primary') });
  const last = [target, analysis.writtenAt(state.site)].reduce((a, b) =>
    editing.order.of(a) > editing.order.of(b) ? a : b,
  );
  editing.add(text, { tree: last.tree, offset: last.tree.end(last.node) });
  return label;
}

/** The model with more variables in its template, in front of its times. */
function withTemplate(editing: Editing, target: Subject, added: readonly Variable[]): ObjectValue {
  if (added.length === 0) return target.object!;
  const { set } = sectionOf(editing.analysis, editable(target), 'template');
  if (set === undefined)
    refuse(`The template of ${quote(target.name!)} comes from a macro. Add ${quote(added[0]!.name)} to it there.`);
  const edits = adding({ tree: target.tree, node: set }, 0, added.map(({ name }) => `${name}:`).join(' '));
  editing.revise(target, edits);
  const { cls, members } = revisedObject(editing.analysis, target, edits) ?? target.object!;
  return new ObjectValue(cls, members, 0, -1, target.name);
}
