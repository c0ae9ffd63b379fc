/**
 * Guards of the form y = a·x + b, where x is a number of the cause. If a and b are in the observation itself, that one
 * is enough to find them.
 */
import { numbersMatch, type Tolerance } from '../terms/matching.ts';
import type { Value } from '../terms/value.ts';
import { findRate } from './guard-search.ts';
import type { Change, Relation, RelationVariables } from './relation.ts';

/** A change of a number. */
export interface Sample {
  readonly before: number;
  readonly after: number;
  readonly operands: readonly number[];
  readonly tolerance: Tolerance;
  readonly isNoisy: boolean;
}

export function sampleOf({ before, after, operands, tolerance, isNoisy }: Change): Sample | undefined {
  if (typeof before !== 'number' || typeof after !== 'number') return undefined;
  return { before, after, operands: operands.filter((operand) => typeof operand === 'number'), tolerance, isNoisy };
}

/** Where a or b comes from: the old value, another operand, or a constant. */
type Term = 'before' | { readonly operand: number } | number;

/** Q1 = a·x + b, or Q1 = Q0 + a·x + b. `x` is the position of an operand. */
export interface Line {
  readonly x: number;
  readonly a: Term;
  readonly b: Term;
  readonly addsToOld: boolean;
}

/** Going backward it solves for x, and the other operands take the values that were observed. */
export function relationOf({ x, a, b, addsToOld }: Line, sample: Sample): Relation {
  const used = [x, ...[a, b].flatMap((term) => (typeof term === 'object' ? term.operand : []))];
  const observed = used.map((operand) => sample.operands[operand] ?? 0);
  const write = (term: Term, { before, operands }: RelationVariables): Value => {
    if (term === 'before') return before;
    return typeof term === 'number' ? term : (operands[used.indexOf(term.operand)] ?? null);
  };
  return {
    operands: observed,
    write(variables, g) {
      const { before, after, operands } = variables;
      const [solved = before, ...others] = operands;
      const [slope, intercept] = [write(a, variables), write(b, variables)];
      const y = g.line(solved, slope, intercept);
      const wanted = addsToOld ? g.apply('sub', after, before) : after;
      return {
        forward: [g.assign(after, addsToOld ? g.apply('add', before, y) : y)],
        backward: [
          ...others.map((other, i) => g.assign(other, observed[i + 1] ?? 0)),
          g.assign(solved, g.inverseLine(wanted, slope, intercept)),
        ],
      };
    },
  };
}

/** Tries Q1 = x, Q1 = Q0 − x, and a and b among the old value, the other operands and the period. */
export function findLinear(change: Change): Relation | undefined {
  const sample = sampleOf(change);
  if (sample === undefined) return undefined;
  const line = linesOver([...sample.operands.keys()]).find((each) => passesThrough(each, sample));
  return line ? relationOf(line, sample) : findRate(change);
}

/** For each operand, the simplest first. */
function linesOver(operands: readonly number[]): Line[] {
  return operands.flatMap((x) => {
    const line = (a: Term, b: Term): Line => ({ x, a, b, addsToOld: false });
    const others = operands.filter((operand) => operand !== x).map((operand) => ({ operand }));
    return [
      line(1, 0),
      line(-1, 'before'),
      ...others.flatMap((other) => [line(other, 'before'), line('before', other), line(other, 0), line(1, other)]),
      ...others.flatMap((a) => others.filter((b) => b !== a).map((b) => line(a, b))),
    ];
  });
}

/** A line without a slope does not count, since it could not be solved backward. */
function passesThrough({ x, a, b }: Line, { before, after, operands, tolerance }: Sample): boolean {
  const numberOf = (term: Term): number => {
    if (term === 'before') return before;
    return typeof term === 'number' ? term : (operands[term.operand] ?? 0);
  };
  return numberOf(a) !== 0 && numbersMatch(numberOf(a) * numberOf({ operand: x }) + numberOf(b), after, tolerance);
}
