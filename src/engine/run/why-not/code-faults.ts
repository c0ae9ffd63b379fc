/** Explains a guard that is false, and code that cannot be evaluated, by evaluating its parts. */
import type { Location } from '../../language/diagnostic.ts';
import type { Schema } from '../../reasoning/schema.ts';
import { compileCode, type Bindings } from '../../terms/evaluate.ts';
import { Guards, memberPaths } from '../../terms/guards.ts';
import { BINARY_OPERATORS, COMPARISONS, UNARY_OPERATORS } from '../../terms/operators.ts';
import { Duration, Timestamp } from '../../terms/time.ts';
import { Expression, isProgram, Labelled, membersOf, partsOf, Path, Variable, type Value } from '../../terms/value.ts';
import { variablesOf } from '../../terms/variables.ts';
import type { Link } from './answer.ts';
import type { Replay } from './replay.ts';
import { ending, Weight, type Trail } from './trail.ts';
import { say, sayCode, sayWithKind, time } from './words.ts';

/** Where some code ran. */
export interface Scene {
  readonly replay: Replay;
  readonly who: string;
  readonly evaluate: (code: Value) => Value | undefined;
  /** The places that gave the code its values. */
  readonly related: readonly Link[];
  /** Knows better why some variable has no value. */
  readonly whyUnbound?: (variable: Variable, use: Location | undefined) => Trail | undefined;
}

/** By how much a comparison missed, in the unit of its operands. */
export function gapOf(guard: Value, evaluate: Scene['evaluate']): number {
  const isComparison = guard instanceof Expression && COMPARISONS.has(guard.cls.name);
  const [a, b] = isComparison ? guard.members.map(evaluate).map(magnitudeOf) : [];
  return a === undefined || b === undefined ? Infinity : Math.abs(a - b);
}

function magnitudeOf(value: Value | undefined): number | undefined {
  if (value instanceof Timestamp || value instanceof Duration) return value.us;
  return typeof value === 'number' ? value : undefined;
}

/** Whether two guards compare one variable with constants, so that no value can pass both. */
function exclude(a: Value, b: Value, evaluate: Scene['evaluate']): boolean {
  const [variable, ...others] = new Set(variablesOf([a, b]));
  const isBound = (guard: Value): guard is Expression =>
    guard instanceof Expression &&
    COMPARISONS.has(guard.cls.name) &&
    guard.members.filter((part) => part === variable).length === 1 &&
    guard.members.every((part) => part === variable || !(part instanceof Expression || part instanceof Path));
  if (others.length > 0 || !isBound(a) || !isBound(b)) return false;
  const [x, y] = [a, b].map(({ members }) => magnitudeOf(evaluate(members.find((part) => part !== variable) ?? null)));
  if (x === undefined || y === undefined) return false;
  const passes = ({ cls, members }: Expression, limit: number, value: number): boolean =>
    COMPARISONS.get(cls.name)?.(members[0] === variable ? value : limit, members[0] === variable ? limit : value) ===
    true;
  return ![Math.min(x, y) - 1, x, (x + y) / 2, y, Math.max(x, y) + 1].some(
    (value) => passes(a, x, value) && passes(b, y, value),
  );
}

/** `siblings` are all the guards that must pass together. */
export function whyGuardFails(
  scene: Scene,
  guard: Value,
  fallback: Location | undefined,
  siblings: readonly Value[],
): Trail {
  const { replay, who, evaluate, related } = scene;
  const location = replay.places.of(guard) ?? fallback;
  if (evaluate(guard) === undefined) return whyNoResult(scene, guard, location);
  const operands = partsOf(guard).map(evaluate);
  const values = variablesOf(guard).map((variable) => `${variable.name} is ${say(evaluate(variable))}`);
  const gap = gapOf(guard, evaluate);
  const amount = typeof operands[0] === 'number' ? say(gap) : time(gap);
  const margin = gap === Infinity ? '' : gap === 0 ? ', which are equal' : `, which are ${amount} apart`;
  const trail = ending({
    reason: 'guard-false',
    text: `The guard ${sayCode(guard)} of ${who} is false${values.length > 0 ? `: ${values.join(', ')}` : ''}.`,
    location,
    nearestMiss: operands.length === 2 ? `It compares ${operands.map(say).join(' with ')}${margin}.` : undefined,
    related,
    nextStep: 'Change the guard, or what supplies its values.',
  });
  const rival = siblings.find((other) => other !== guard && exclude(guard, other, evaluate));
  if (rival === undefined) return { ...trail, isOfTimes: operands.some((each) => each instanceof Timestamp) };
  return ending(
    {
      ...trail.cause,
      nearestMiss: `No value passes both it and ${sayCode(rival)}.`,
      related: [{ text: `the guard ${sayCode(rival)}`, location: replay.places.of(rival) }],
      nextStep: 'Remove or widen one of the two.',
    },
    Weight.DEFECT,
  );
}

/** Follows the failure in to the smallest part that has no value. */
export function whyNoResult(scene: Scene, code: Value, outer: Location | undefined): Trail {
  const { replay, who, evaluate, related } = scene;
  if (code instanceof Labelled) return whyNoResult(scene, code.value, outer);
  if (code instanceof Variable) return scene.whyUnbound?.(code, outer) ?? unbound(scene, code, outer);
  const location = replay.places.of(code) ?? outer;
  const operands: Value[] = [];
  for (const part of hasPlainParts(code) ? partsOf(code) : []) {
    const value = evaluate(part);
    if (value === undefined) return whyNoResult(scene, part, location);
    operands.push(value);
  }
  const isOperation = code instanceof Expression && code.cls.kind === 'operator' && operands.length > 0;
  const given = isOperation ? ` for ${operands.map(sayWithKind).join(' and ')}` : '';
  return ending({
    reason: 'ill-typed',
    text: `In ${who}, ${sayCode(code)} has no result${given}.`,
    location,
    related,
    nextStep: adviceOn(operands),
  });
}

/** Other code gives its parts a meaning of its own. */
function hasPlainParts(code: Value): boolean {
  if (!(code instanceof Expression)) return true;
  const { kind, name, isSchema } = code.cls;
  if (kind === 'operator') return BINARY_OPERATORS.has(name) || UNARY_OPERATORS.has(name) || name === 'ins';
  return !isSchema && !isProgram(code as Value);
}

function adviceOn(operands: readonly Value[]): string {
  const count = (kind: typeof Timestamp | typeof Duration): number =>
    operands.filter((each) => each instanceof kind).length;
  if (count(Timestamp) === 2) return 'Two timestamps can only be compared or subtracted. Make one of them a duration.';
  if (count(Timestamp) === 1)
    return 'A timestamp compares only with a timestamp. Add a duration to one to get another.';
  if (count(Duration) === 1)
    return 'Make both durations. A duration times a number is one; a number times a duration is not.';
  return 'Give it operands that it can work with.';
}

function unbound({ who, related }: Scene, { name }: Variable, location: Location | undefined): Trail {
  return ending({
    reason: 'unbound-value',
    text: `${name} has no value when ${who} needs it.`,
    location,
    related,
    nextStep: `Let a pattern or an earlier guard give ${name} a value.`,
  });
}

export type Direction = 'forward' | 'backward';

export function guardsOf({ object }: Schema, direction: Direction): readonly Value[] {
  return membersOf(object.members[direction === 'forward' ? 2 : 3]);
}

export function guardListOf({ places }: Replay, { object }: Schema, direction: Direction): Link {
  return {
    text: `the ${direction} guards of ${object.name}`,
    location: places.member(object, direction === 'forward' ? 2 : 3),
  };
}

/** The guards that give values to some variables. */
export function assignmentsTo(replay: Replay, schema: Schema, direction: Direction, slots: readonly number[]): Link[] {
  return guardsOf(schema, direction)
    .filter((guard) => guard instanceof Labelled && slots.includes(guard.variable.index))
    .map((guard) => ({ text: `the ${direction} guard ${sayCode(guard)}`, location: replay.places.of(guard) }));
}

/** Runs the guards of a state or model one at a time, as `Guards.run` does. Nothing, if all pass. */
export function whyGuardsFail(
  replay: Replay,
  schema: Schema,
  direction: Direction,
  given: Bindings,
  related: readonly Link[],
): Trail | undefined {
  const { executive: surroundings } = replay;
  const values = given.slice();
  const template = variablesOf(schema.template);
  const guard = guardsOf(schema, direction).find((each) => !new Guards([each], template).run(values, surroundings));
  if (guard === undefined) return undefined;
  const evaluate = (code: Value): Value | undefined =>
    compileCode(code, memberPaths)({ values, surroundings, failure: undefined });
  const operands = variablesOf(guard).map(({ index }) => index);
  const suppliers = assignmentsTo(replay, schema, direction, operands);
  const scene = { replay, who: schema.object.name, evaluate, related: [...suppliers, ...related] };
  return whyGuardFails(scene, guard, guardListOf(replay, schema, direction).location, guardsOf(schema, direction));
}
