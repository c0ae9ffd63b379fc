/** How an `icst` or `imdl` that nothing matched disagrees with the state or model that it names. */
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { exposedVariables, instantiated, type Schema } from '../../reasoning/schema.ts';
import { counted } from '../../language/wording.ts';
import { Expression, hasRole, isSet, Variable, Wildcard, type Value } from '../../terms/value.ts';
import type { Link } from './answer.ts';
import { patternsOf } from './inactivity.ts';
import type { Replay } from './replay.ts';
import { ending, type Trail } from './trail.ts';
import { say } from './words.ts';

/** No variable can have this name. */
const INTERVAL = '(ti)';

/** One of the two lists of an instance, beside the list that its state or model has. */
interface Arguments {
  readonly instance: Expression;
  readonly callee: Schema;
  readonly member: 1 | 2;
  readonly passed: readonly Value[];
  readonly expected: readonly Value[];
}

function argumentsIn(replay: Replay, schema: Schema): Arguments[] {
  return patternsOf(schema.object).flatMap((pattern) => {
    const instance = payloadOf(pattern);
    const callee = replay.schemaOf(instantiated(instance));
    if (callee === undefined || !(instance instanceof Expression)) return [];
    const lists = [callee.template, exposedVariables(callee.template, patternsOf(callee.object))];
    return ([1, 2] as const).flatMap((member) => {
      const passed = instance.members[member];
      return isSet(passed) ? { instance, callee, member, passed, expected: lists[member - 1] ?? [] } : [];
    });
  });
}

/** A list of another length matches nothing. */
export function wrongCount(replay: Replay, schema: Schema): Trail | undefined {
  const found = argumentsIn(replay, schema).find(
    ({ passed, expected }) => passed.length !== expected.length && passed.at(-1) !== Wildcard.REST,
  );
  return (
    found &&
    disagreement(
      replay,
      schema,
      found,
      `lists ${counted(found.passed.length, 'value')} where ${found.callee.object.name} has ${found.expected.length}`,
    )
  );
}

/** Of a link that is known not to work: a list that has the callee's own names, in other places. */
export function wrongOrder(replay: Replay, schema: Schema): Trail | undefined {
  const nameOf = (value: Value | undefined): string | undefined =>
    value instanceof Variable ? value.name : hasRole(value, 'ti') ? INTERVAL : undefined;
  const found = argumentsIn(replay, schema).find(({ passed, expected }) => {
    const names = expected.map(nameOf);
    const misplaced = passed
      .map(nameOf)
      .filter((name, i) => name !== undefined && name !== names[i] && names.includes(name));
    return misplaced.length >= 2 || misplaced.includes(INTERVAL);
  });
  return (
    found && disagreement(replay, schema, found, `lists the values of ${found.callee.object.name} in another order`)
  );
}

/** Whether every list has the callee's own names in their places, so that no two can have been swapped. */
export function hasCalleesNames(replay: Replay, schema: Schema): boolean {
  return argumentsIn(replay, schema).every(({ passed, expected }) => say(passed) === say(expected));
}

export function argumentLists(replay: Replay, schema: Schema): Link[] {
  return argumentsIn(replay, schema)
    .filter(({ passed }) => passed.length > 0)
    .map(({ instance, member, passed, callee }) => ({
      text: `${schema.object.name} passes ${say(passed)} for ${callee.object.name}`,
      location: replay.places.member(instance, member),
    }));
}

function disagreement(
  { places }: Replay,
  schema: Schema,
  { instance, callee, member, passed, expected }: Arguments,
  how: string,
): Trail {
  const { object } = callee;
  const declarations = patternsOf(object).map((pattern) => ({
    text: `a pattern of ${object.name}`,
    location: places.of(pattern),
  }));
  return ending({
    reason: 'arguments-differ',
    text: `The ${instance.cls.name} in ${schema.object.name} ${how}.`,
    location: places.member(instance, member),
    nearestMiss: `It has ${say(passed)}, and ${object.name} ${member === 1 ? 'takes' : 'exposes'} ${say(expected)}.`,
    related: [
      { text: `the template of ${object.name}`, location: places.member(object, 0) },
      ...(member === 1 ? [] : declarations),
    ],
    nextStep: `List the values as ${say(expected)}.`,
  });
}
