/** The relations that OpenAERA can find from one observation. The first that fits is taken. */
import { numbersMatch, valuesMatch, type Tolerance } from '../terms/matching.ts';
import { add, divide, multiply, subtract } from '../terms/operators.ts';
import { Duration } from '../terms/time.ts';
import type { Value } from '../terms/value.ts';
import { solvedFor, type Change, type Relation } from './relation.ts';

/** A rate is a tiny number, so the usual tolerance would let any rate explain any change. */
const RATE_TOLERANCE = 0.001;

function gives(result: Value | undefined, { after }: Change, tolerance: Tolerance): boolean {
  return result !== undefined && valuesMatch(result, after, tolerance);
}

/** Q1 = Q0 + A */
export function findSum(change: Change, tolerance: Tolerance): Relation | undefined {
  const operand = change.operands.find((each) => gives(add(change.before, each), change, tolerance));
  if (operand === undefined) return undefined;
  return solvedFor(
    operand,
    (x, { before }, g) => g.apply('add', before, x),
    ({ before, after }, g) => g.apply('sub', after, before),
  );
}

/** Q1 = Q0 × A */
export function findProduct(change: Change, tolerance: Tolerance): Relation | undefined {
  if (divide(change.after, change.before) === undefined) return undefined;
  const operand = change.operands.find((each) => gives(multiply(change.before, each), change, tolerance));
  if (operand === undefined) return undefined;
  return solvedFor(
    operand,
    (x, { before }, g) => g.apply('mul', before, x),
    ({ before, after }, g) => g.apply('div', after, before),
  );
}

/** Q1 = Q0 + S × P, for a rate S per microsecond and the period P. */
export function findRate({ before, after, periodUs, operands }: Change, tolerance: Tolerance): Relation | undefined {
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
  const [forward, backward, k] =
    before === 0
      ? (['add', 'sub', subtract(after, before)] as const)
      : (['mul', 'div', divide(after, before)] as const);
  if (typeof k !== 'number') return undefined;
  return {
    operands: [],
    write: (variables, g) => ({
      forward: [g.assign(variables.after, g.apply(forward, variables.before, k))],
      backward: [g.assign(variables.before, g.apply(backward, variables.after, k))],
    }),
  };
}
