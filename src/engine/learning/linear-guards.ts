/**
 * Guards of the form y = a·x + b, where x is a number of the cause. If a and b are in the observation itself, that one
 * is enough to find them.
 */
import { numbersMatch, type Tolerance } from '../terms/matching.ts';
import type { Value } from '../terms/value.ts';
import type { GuardWriter } from './draft.ts';
import { findRate } from './guard-search.ts';
import { solvedFor, type Change, type Relation, type RelationVariables } from './relation.ts';

export interface Sample {
  readonly before: number;
  readonly after: number;
  readonly operands: readonly number[];
}

export function sampleOf({ before, after, operands }: Change): Sample | undefined {
  if (typeof before !== 'number' || typeof after !== 'number') return undefined;
  return { before, after, operands: operands.filter((operand) => typeof operand === 'number') };
}

/** Where a or b comes from: the old value, another operand, or a constant. */
type Term = 'before' | { readonly operand: number } | number;

/** Q1 = a·x + b. Going backward, the other operands take the values that were observed. */
export function linear(sample: Sample, x: number, a: Term, b: Term, addsToOld: boolean): Relation {
  const others = [...new Set([a, b].flatMap((term) => (typeof term === 'object' ? term.operand : [])))];
  const valueOf = (term: Term, { before, operands }: RelationVariables): Value =>
    term === 'before' ? before : typeof term === 'number' ? term : (operands[1 + others.indexOf(term.operand)] ?? null);
  const main = solvedFor(
    sample.operands[x] ?? 0,
    (variable, variables, g) => {
      const sum = unlessNeutral(
        g,
        'add',
        unlessNeutral(g, 'mul', variable, valueOf(a, variables)),
        valueOf(b, variables),
      );
      return addsToOld ? g.apply('add', variables.before, sum) : sum;
    },
    (variables, g) => {
      const sum = addsToOld ? g.apply('sub', variables.after, variables.before) : variables.after;
      return unlessNeutral(g, 'div', unlessNeutral(g, 'sub', sum, valueOf(b, variables)), valueOf(a, variables));
    },
  );
  const otherValues = others.map((operand) => sample.operands[operand] ?? 0);
  return {
    operands: [...main.operands, ...otherValues],
    write(variables, g) {
      const { forward, backward } = main.write(variables, g);
      const defaults = variables.operands.slice(1).map((variable, i) => g.assign(variable, otherValues[i] ?? 0));
      return { forward, backward: [...defaults, ...backward] };
    },
  };
}

export function unlessNeutral(
  guards: GuardWriter,
  operator: 'add' | 'sub' | 'mul' | 'div',
  left: Value,
  right: Value,
): Value {
  const neutral = operator === 'add' || operator === 'sub' ? 0 : 1;
  return right === neutral ? left : guards.apply(operator, left, right);
}

/** Tries Q1 = x, Q1 = Q0 − x, and a and b among the old value, the other operands and the period. */
export function findLinear(change: Change, tolerance: Tolerance): Relation | undefined {
  const sample = sampleOf(change);
  if (sample === undefined) return undefined;
  const { before, after, operands } = sample;
  const numberOf = (term: Term): number =>
    term === 'before' ? before : typeof term === 'number' ? term : (operands[term.operand] ?? 0);
  for (const [x, value] of operands.entries()) {
    const others = [...operands.keys()].filter((i) => i !== x).map((operand) => ({ operand }));
    const forms: [Term, Term][] = [
      [1, 0],
      [-1, 'before'],
    ];
    for (const other of others) forms.push([other, 'before'], ['before', other], [other, 0], [1, other]);
    for (const a of others) for (const b of others) if (a !== b) forms.push([a, b]);
    const form = forms.find(
      ([a, b]) => numberOf(a) !== 0 && numbersMatch(numberOf(a) * value + numberOf(b), after, tolerance),
    );
    if (form) return linear(sample, x, ...form, false);
  }
  return findRate(change, tolerance);
}
