/** Says how a value differs from what was wanted. Whether it matches is for the engine's own matchers to decide. */
import type { Bindings } from '../../terms/evaluate.ts';
import { valuesMatch, type Tolerance } from '../../terms/matching.ts';
import { comparedMembers, isOpen } from '../../terms/pattern-index.ts';
import { Timestamp } from '../../terms/time.ts';
import {
  Binder,
  Expression,
  hasRole,
  isSet,
  Labelled,
  partsOf,
  Path,
  Variable,
  Wildcard,
  type Value,
} from '../../terms/value.ts';
import { rewrite } from '../../terms/variables.ts';
import { say } from './words.ts';

export interface Difference {
  /** "its val", "argument 2" */
  readonly part: string;
  readonly wanted: Value;
  readonly actual: Value;
  readonly cost: number;
}

const ALMOST_EXACT: Tolerance = { absolute: 1e-9, relative: 1e-9, timeUs: 0 };
/** References can chain without end. */
const DEEPEST = 8;
/** A miss that costs more has too little in common with what was wanted to be worth telling. */
const FURTHEST_MISS = 3.5;
const COST_OF_OTHER_CLASS = 4;
/** An argument that is there, in another place. */
const COST_OF_MISPLACED = 0.4;
/** By member of a `mk.val`: another value is nearer than another object, and that than another attribute. */
const COSTS_IN_MARKER = [1.2, 1.5, 0.9];

/** A pattern with the values that are known, and open wherever else it has code. */
export function filled(pattern: Value, values: Bindings = []): Value {
  return rewrite(pattern, (node) => {
    if (node instanceof Labelled) return values[node.variable.index] ?? filled(node.value, values);
    const variable = node instanceof Binder ? node.variable : node;
    if (variable instanceof Variable) return values[variable.index] ?? Wildcard.ONE;
    const isComputed = node instanceof Path || (node instanceof Expression && node.cls.kind === 'operator');
    return isComputed ? Wildcard.ONE : undefined;
  });
}

/** Either side may be open. Times never count: they are a matter of intervals. */
export function differences(wanted: Value, actual: Value, part = 'it', cost = 1, depth = 0): Difference[] {
  if (wanted === actual || isOpen(wanted) || isOpen(actual) || depth > DEEPEST) return [];
  if (wanted instanceof Timestamp && actual instanceof Timestamp) return [];
  const inner = (i: number, name: string, innerCost: number = 1): Difference[] =>
    differences(partsOf(wanted)[i] ?? null, partsOf(actual)[i] ?? null, name, innerCost, depth + 1);
  if (isSet(wanted) && isSet(actual)) {
    const isOpenEnded = wanted.at(-1) === Wildcard.REST || actual.at(-1) === Wildcard.REST;
    if (wanted.length !== actual.length && !isOpenEnded) return [{ part, wanted, actual, cost }];
    const isMisplaced = (member: Value): boolean => member instanceof Expression && actual.includes(member);
    return wanted
      .slice(0, actual.length)
      .flatMap((member, i) => inner(i, `argument ${i + 1}`, isMisplaced(member) ? COST_OF_MISPLACED : 1));
  }
  if (wanted instanceof Expression && !wanted.cls.isSymbol) {
    if (!(actual instanceof Expression) || actual.cls !== wanted.cls) {
      const isOtherSign = wanted.cls.isFact && actual instanceof Expression && actual.cls.isFact;
      return [
        { part, wanted, actual, cost: isOtherSign ? 2 : COST_OF_OTHER_CLASS },
        ...(isOtherSign ? inner(0, part) : []),
      ];
    }
    const { role, memberNames } = wanted.cls;
    return wanted.members
      .slice(0, Math.min(comparedMembers(wanted), comparedMembers(actual)))
      .flatMap((_, i) => inner(i, `its ${memberNames[i]}`, role === 'mk.val' ? COSTS_IN_MARKER[i] : 1));
  }
  return valuesMatch(wanted, actual, ALMOST_EXACT) ? [] : [{ part, wanted, actual, cost }];
}

export function mayMatch(wanted: Value, actual: Value): boolean {
  return differences(wanted, actual).length === 0;
}

/** Those that have enough in common with what is wanted, the nearest first. */
export function byNearness<T>(wanted: Value, candidates: readonly T[], valueOf: (candidate: T) => Value): T[] {
  const costOf = (candidate: T): number =>
    differences(wanted, valueOf(candidate)).reduce((sum, { cost }) => sum + cost, 0);
  const near = candidates
    .map((candidate) => ({ candidate, cost: costOf(candidate) }))
    .filter(({ cost }) => cost < FURTHEST_MISS);
  return near.sort((a, b) => a.cost - b.cost).map(({ candidate }) => candidate);
}

export function nearest<T>(wanted: Value, candidates: readonly T[], valueOf: (candidate: T) => Value): T | undefined {
  return byNearness(wanted, candidates, valueOf)[0];
}

/** Another value or object is how the world is. Another attribute, count or order is more likely a slip of the pen. */
export function looksLikeSlip(wanted: Value, actual: Value): boolean {
  const found = differences(wanted, actual);
  const [first, second] = found;
  if (first === undefined || found.length > 2) return false;
  if (second) return mayMatch(first.wanted, second.actual) && mayMatch(second.wanted, first.actual);
  return (
    first.cost === COSTS_IN_MARKER[1] ||
    isSet(first.wanted) ||
    (first.cost === COST_OF_MISPLACED && !hasRole(partsOf(wanted)[0], 'icst'))
  );
}

export function sayDifferences(wanted: Value, actual: Value): string {
  const parts = differences(wanted, actual).map(
    (each) => `${each.part} is ${say(each.actual)}, not ${say(each.wanted)}`,
  );
  return parts.length > 0 ? parts.join('; ') : 'a variable or a time in the pattern would need two values';
}
