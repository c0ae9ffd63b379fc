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

interface Difference {
  /** The name of a member, or a position in a set. Nothing for the whole. */
  readonly part: string | number | undefined;
  readonly wanted: Value;
  readonly actual: Value;
  readonly cost: number;
}

const ALMOST_EXACT: Tolerance = { absolute: 1e-9, relative: 1e-9, timeUs: 0 };
/** References can chain without end. */
const DEEPEST = 8;
/** A miss that costs more has too little in common with what was wanted to be worth telling. */
const FURTHEST_MISS = 3.5;
const COST_OF_OTHER_SIGN = 2;
const COST_OF_OTHER_CLASS = 4;
/** An argument that is there, in another place. */
const COST_OF_MISPLACED = 0.4;
/** By member of a `mk.val`: another value is nearer than another object, and that than another attribute. */
const COSTS_IN_MARKER = [1.2, 1.5, 0.9];
const PARTS_OF_MARKER = ['object', 'attribute', 'value'];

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

/** Either side may be open. Times never count: they are a matter of intervals. It stops once the cost reaches `limit`. */
class Comparison {
  readonly found: Difference[] = [];
  cost = 0;

  constructor(
    wanted: Value,
    actual: Value,
    private readonly limit: number = Infinity,
  ) {
    this.compare(wanted, actual, undefined, 1, 0);
  }

  private compare(wanted: Value, actual: Value, part: Difference['part'], cost: number, depth: number): void {
    if (wanted === actual || this.cost >= this.limit || isOpen(wanted) || isOpen(actual) || depth > DEEPEST) return;
    if (isSet(wanted) && isSet(actual)) {
      const isOpenEnded = wanted.at(-1) === Wildcard.REST || actual.at(-1) === Wildcard.REST;
      if (wanted.length === actual.length || isOpenEnded) this.compareSets(wanted, actual, depth + 1);
      else this.add({ part, wanted, actual, cost });
    } else if (wanted instanceof Expression && !wanted.cls.isSymbol) {
      const isFact = wanted.cls.isFact && actual instanceof Expression && actual.cls.isFact;
      const isSameClass = actual instanceof Expression && actual.cls === wanted.cls;
      if (!isSameClass) this.add({ part, wanted, actual, cost: isFact ? COST_OF_OTHER_SIGN : COST_OF_OTHER_CLASS });
      if (actual instanceof Expression && (isSameClass || isFact)) this.compareMembers(wanted, actual, depth + 1);
    } else if (
      !(wanted instanceof Timestamp && actual instanceof Timestamp) &&
      !valuesMatch(wanted, actual, ALMOST_EXACT)
    ) {
      this.add({ part, wanted, actual, cost });
    }
  }

  private compareSets(wanted: readonly Value[], actual: readonly Value[], depth: number): void {
    for (let i = 0; i < Math.min(wanted.length, actual.length); i++) {
      const member = wanted[i] ?? null;
      const isMisplaced = member instanceof Expression && actual.includes(member);
      this.compare(member, actual[i] ?? null, i, isMisplaced ? COST_OF_MISPLACED : 1, depth);
    }
  }

  private compareMembers(wanted: Expression, actual: Expression, depth: number): void {
    const { role, memberNames } = wanted.cls;
    const names = role === 'mk.val' ? PARTS_OF_MARKER : memberNames;
    const count = Math.min(comparedMembers(wanted), comparedMembers(actual));
    for (let i = 0; i < count; i++) {
      const cost = role === 'mk.val' ? (COSTS_IN_MARKER[i] ?? 1) : 1;
      this.compare(wanted.members[i] ?? null, actual.members[i] ?? null, names[i], cost, depth);
    }
  }

  private add(difference: Difference): void {
    this.found.push(difference);
    this.cost += difference.cost;
  }
}

export function mayMatch(wanted: Value, actual: Value): boolean {
  return new Comparison(wanted, actual, Number.MIN_VALUE).cost === 0;
}

/** Those that have enough in common with what is wanted, the nearest first. */
export function byNearness<T>(wanted: Value, candidates: readonly T[], valueOf: (candidate: T) => Value): T[] {
  const costOf = (candidate: T): number => new Comparison(wanted, valueOf(candidate), FURTHEST_MISS).cost;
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
  const { found } = new Comparison(wanted, actual, FURTHEST_MISS);
  const [first, second] = found;
  if (first === undefined || found.length > 2) return false;
  if (second) return mayMatch(first.wanted, second.actual) && mayMatch(second.wanted, first.actual);
  return (
    first.cost === COSTS_IN_MARKER[1] ||
    isSet(first.wanted) ||
    (first.cost === COST_OF_MISPLACED && !hasRole(partsOf(wanted)[0], 'icst'))
  );
}

/** Two markers with neither attribute nor value in common. */
export function isUnrelated(wanted: Value, actual: Value): boolean {
  const { found } = new Comparison(wanted, actual);
  return PARTS_OF_MARKER.slice(1).every((name) => found.some(({ part }) => part === name));
}

export function sayDifferences(wanted: Value, actual: Value): string {
  const parts = new Comparison(wanted, actual).found.map(
    (each) => `${sayPart(each)} is ${say(each.actual)}, not ${say(each.wanted)}`,
  );
  return parts.length > 0 ? parts.join('; ') : 'a variable or a time in the pattern would need two values';
}

function sayPart({ part }: Difference): string {
  if (part === undefined) return 'it';
  return typeof part === 'number' ? `argument ${part + 1}` : `its ${part}`;
}
