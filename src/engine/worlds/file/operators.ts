/** The operators that worlds add to Replicode's. `undefined` means that the operands do not fit. */
import type { WorldOperator } from '../../language/world/vocabulary.ts';
import { equalValues } from '../../terms/equality.ts';
import { BINARY_OPERATORS } from '../../terms/operators.ts';
import { hasRole, isSet, type Value } from '../../terms/value.ts';
import { componentsOf, isVector, mapVector, vectorLike } from '../../terms/vectors.ts';
import type { Stage } from './stage.ts';

type Result = Value | undefined;
export type Operator = (operands: readonly Value[], stage: Stage) => Result;

/** Changes a number, or each part of a vector. */
export function eachPart(value: Result, change: (x: number) => number): Result {
  if (isVector(value)) return mapVector(value, change);
  return typeof value === 'number' ? change(value) : undefined;
}

/** From the standard normal distribution, by the Box–Muller transform. */
export function gaussian(stage: Stage): number {
  return Math.sqrt(-2 * Math.log(1 - stage.random())) * Math.cos(2 * Math.PI * stage.random());
}

function onNumbers(compute: (x: number, y: number, stage: Stage) => Result): Operator {
  return (operands, stage) => {
    if (!operands.every((operand) => Number.isFinite(operand))) return undefined;
    const result = compute(operands[0] as number, operands[1] as number, stage);
    // Adding 0 turns −0 into 0.
    return typeof result !== 'number' ? result : Number.isFinite(result) ? result + 0 : undefined;
  };
}

function onSet(compute: (set: readonly Value[], other: Value, stage: Stage) => Result, isScan = true): Operator {
  return ([set, other = null], stage) => {
    if (!isSet(set)) return undefined;
    if (isScan) stage.spend(set.length);
    return compute(set, other, stage);
  };
}

function shuffled(set: readonly Value[], stage: Stage): Value[] {
  const keyed = set.map((element) => ({ element, key: stage.random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ element }) => element);
}

function wholeNumbers(low: number, high: number): number {
  return Math.max(0, Math.floor(high) - Math.ceil(low) + 1);
}

/** Those that evaluate all their operands. */
export const STRICT_OPERATORS: Readonly<Record<Exclude<WorldOperator, 'and' | 'or' | 'if'>, Operator>> = {
  not: ([a]) => (typeof a === 'boolean' ? !a : undefined),
  abs([x]) {
    const parts = isVector(x) ? componentsOf(x) : undefined;
    return parts ? Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0)) : eachPart(x, Math.abs);
  },
  sign: onNumbers(Math.sign),
  floor: ([x]) => eachPart(x, (part) => Math.floor(part) + 0),
  round: ([x]) => eachPart(x, (part) => Math.round(part) + 0),
  sqrt: onNumbers(Math.sqrt),
  sin: onNumbers(Math.sin),
  cos: onNumbers(Math.cos),
  rem: onNumbers((x, n) => x - n * Math.floor(x / n)),
  clamp([x = null, low = null, high = null]) {
    const raised = BINARY_OPERATORS.get('max')!(x, low);
    return raised === undefined ? undefined : BINARY_OPERATORS.get('min')!(raised, high);
  },
  chance: onNumbers((p, _, stage) => stage.random() < p),
  uniform: onNumbers((low, high, stage) => low + stage.random() * (high - low)),
  roll: onNumbers((low, high, stage) => {
    const count = wholeNumbers(low, high);
    return count === 0 ? undefined : Math.ceil(low) + Math.floor(stage.random() * count);
  }),
  normal: onNumbers((mean, spread, stage) => mean + spread * gaussian(stage)),
  pick: onSet((set, _, stage) => set[Math.floor(stage.random() * set.length)] ?? null, false),
  shuffle: onSet((set, _, stage) => shuffled(set, stage)),
  all([attribute, wanted], stage) {
    const holders = stage.state.holders(attribute as string);
    stage.spend(holders.size);
    const things = [...holders.keys()];
    return wanted === undefined ? things : things.filter((thing) => equalValues(holders.get(thing) ?? null, wanted));
  },
  new: ([name], stage) => (typeof name === 'string' ? stage.make(name) : undefined),
  rotated([vector, angle]) {
    if (!(hasRole(vector, 'vec2') || hasRole(vector, 'vec3')) || typeof angle !== 'number') return undefined;
    const [x, y = 0, ...others] = componentsOf(vector) ?? [];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return x === undefined ? undefined : vectorLike(vector, [x * cos - y * sin, x * sin + y * cos, ...others]);
  },
  range: onNumbers((low, high, stage) => {
    const length = wholeNumbers(low, high);
    stage.spend(length);
    return Array.from({ length }, (_, index) => Math.ceil(low) + index);
  }),
  count: onSet((set) => set.length, false),
  has: onSet((set, x) => set.some((element) => equalValues(element, x))),
  nth: onSet((set, n) => (typeof n === 'number' ? (set[n] ?? null) : undefined), false),
  first: onSet((set) => set[0] ?? null, false),
  rest: onSet((set) => set.slice(1)),
  with: onSet((set, x) => [...set, x]),
  without: onSet((set, x) => set.filter((element) => !equalValues(element, x))),
};
