/** The relations that OpenAERA can find from one observation. The first that fits is taken. */
import { numbersMatch, valuesMatch } from '../terms/matching.ts';
import { add, divide, multiply } from '../terms/operators.ts';
import { Duration } from '../terms/time.ts';
import type { Value } from '../terms/value.ts';
import type { Arithmetic } from './draft.ts';
import { solvedFor, type Change, type Relation } from './relation.ts';

/** A rate is a tiny number, so the usual tolerance would let any rate explain any change. */
const RATE_TOLERANCE = 0.001;

function gives(result: Value | undefined, { after, tolerance }: Change): boolean {
  return result !== undefined && valuesMatch(result, after, tolerance);
}

/** Q1 = Q0 + A */
export function findSum(change: Change): Relation | undefined {
  const operand = change.operands.find((each) => gives(add(change.before, each), change));
  if (operand === undefined) return undefined;
  return solvedFor(
    operand,
    (x, { before }, g) => g.apply('add', before, x),
    ({ before, after }, g) => g.apply('sub', after, before),
  );
}

/** Q1 = Q0 × A */
export function findProduct(change: Change): Relation | undefined {
  if (divide(change.after, change.before) === undefined) return undefined;
  const operand = change.operands.find((each) => gives(multiply(change.before, each), change));
  if (operand === undefined) return undefined;
  return solvedFor(
    operand,
    (x, { before }, g) => g.apply('mul', before, x),
    ({ before, after }, g) => g.apply('div', after, before),
  );
}

/** Q1 = Q0 + S × P, for a rate S per microsecond and the period P. */
export function findRate({ before, after, periodUs, operands, tolerance }: Change): Relation | undefined {
  if (typeof before !== 'number' || typeof after !== 'number') return undefined;
  const fits = (step: number): boolean =>
    Math.abs(step - (after - before)) <= RATE_TOLERANCE * Math.abs(after - before) ||
    numbersMatch(before + step, after, tolerance);
  const rate = operands.find((each) => typeof each === 'number' && fits(each * periodUs));
  if (rate === undefined) return undefined;
  const period = new Duration(periodUs);
  return solvedFor(
    rate,
    (x, variables, g) => g.apply('add', variables.before, g.apply('mul', x, period)),
    (variables, g) => g.apply('div', g.apply('sub', variables.after, variables.before), period),
  );
}

/** Q1 = Q0 × k, or from 0, Q1 = Q0 + k. It always fits, and is only a guess. */
export function guessConstant({ before, after }: Change): Relation | undefined {
  if (typeof before !== 'number' || typeof after !== 'number') return undefined;
  return before === 0 ? withConstant('add', 'sub', after) : withConstant('mul', 'div', after / before);
}

function withConstant(operator: Arithmetic, inverse: Arithmetic, k: number): Relation {
  return {
    operands: [],
    write: ({ before, after }, g) => ({
      forward: [g.assign(after, g.apply(operator, before, k))],
      backward: [g.assign(before, g.apply(inverse, after, k))],
    }),
  };
}
