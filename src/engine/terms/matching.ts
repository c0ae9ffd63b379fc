/**
 * How states and models match payloads: within tolerances, with symbols by identity, and with open values.
 * An open value in the input matches anything and binds nothing. Goals and requirements rely on that.
 */
import type { Bindings } from './evaluate.ts';
import { comparedMembers, isOpen, isOpenEnded } from './pattern-index.ts';
import { Duration, Timestamp } from './time.ts';
import { Atom, Expression, isSet, ObjectValue, Variable, Wildcard, type Value } from './value.ts';

export interface Tolerance {
  /** Numbers that differ by less than this match… */
  readonly absolute: number;
  /** …or by less than this share of the larger. */
  readonly relative: number;
  readonly timeUs: number;
  /** Other tolerances for the values of some attributes. */
  readonly byAttribute?: ReadonlyMap<Value | undefined, Tolerance>;
}

/** Binds variables as it goes, even if it fails in the end. */
export type Matcher = (value: Value, bindings: Bindings, tolerance: Tolerance) => boolean;

/** Fills in a pattern. Unbound variables stay open. */
export type Builder = (bindings: Bindings) => Value;

type Comparison = (a: Value, b: Value, tolerance: Tolerance) => boolean;

const VALUE_OF_MARKER = 2;

/** Enough for an instance, its template and the interval in that. */
const USUAL_DEPTH = 3;

/** Deeper references go by identity, since a chain of them can be as long as the run. */
const DEEPEST_REFERENCE_IN_KEY = 12;

export function numbersMatch(a: number, b: number, { absolute, relative }: Tolerance): boolean {
  const gap = Math.abs(a - b);
  return a === b || gap < absolute || gap < relative * Math.max(Math.abs(a), Math.abs(b));
}

export function toleranceOf(attribute: Value | undefined, tolerance: Tolerance): Tolerance {
  return tolerance.byAttribute?.get(attribute) ?? tolerance;
}

function toleranceAt(owner: Expression, member: number, tolerance: Tolerance): Tolerance {
  const isReading = member === VALUE_OF_MARKER && tolerance.byAttribute !== undefined && owner.cls.role === 'mk.val';
  return isReading ? toleranceOf(owner.members[1], tolerance) : tolerance;
}

/** Either side may hold open values. */
export function valuesMatch(a: Value, b: Value, tolerance: Tolerance): boolean {
  return a === b || matchWithin(USUAL_DEPTH, a, b, tolerance, matchDeep);
}

/** Compares each pair once and without recursion, since references can share their parts and chain without end. */
function matchDeep(first: Value, second: Value, outer: Tolerance): boolean {
  const pending: [Value, Value, Tolerance][] = [[first, second, outer]];
  const seen = new Map<Value, Map<Value, readonly Tolerance[]>>();
  const defer: Comparison = (a, b, tolerance) => {
    const partners = seen.get(a) ?? new Map<Value, readonly Tolerance[]>();
    const tried = partners.get(b) ?? [];
    if (tried.includes(tolerance)) return true;
    seen.set(a, partners.set(b, [...tried, tolerance]));
    pending.push([a, b, tolerance]);
    return true;
  };
  for (const [a, b, tolerance] of pending) if (!matchWithin(1, a, b, tolerance, defer)) return false;
  return true;
}

/** Leaves the objects and sets below `depth` to `deeper`. */
function matchWithin(depth: number, a: Value, b: Value, tolerance: Tolerance, deeper: Comparison): boolean {
  if (a === b) return true;
  if (typeof a === 'number' && typeof b === 'number') return numbersMatch(a, b, tolerance);
  if (isOpen(a) || isOpen(b)) return true;
  if (a instanceof Expression) {
    if (!(b instanceof Expression) || a.cls !== b.cls || a.cls.isSymbol) return false;
    if (depth === 0) return deeper(a, b, tolerance);
    for (let i = Math.min(comparedMembers(a), comparedMembers(b)) - 1; i >= 0; i--) {
      const x = a.members[i] ?? null;
      const y = b.members[i] ?? null;
      if (x !== y && !matchWithin(depth - 1, x, y, toleranceAt(a, i, tolerance), deeper)) return false;
    }
    return true;
  }
  if (isSet(a)) {
    if (!isSet(b) || a.length !== b.length) return false;
    if (depth === 0) return deeper(a, b, tolerance);
    for (let i = 0; i < a.length; i++)
      if (!matchWithin(depth - 1, a[i] ?? null, b[i] ?? null, tolerance, deeper)) return false;
    return true;
  }
  if (a instanceof Timestamp) return b instanceof Timestamp && Math.abs(a.us - b.us) < Math.max(1, tolerance.timeUs);
  if (a instanceof Duration) return b instanceof Duration && a.us === b.us;
  return a instanceof Atom && b instanceof Atom && a.text === b.text;
}

/**
 * Narrows the interval held in two variables to its intersection with another.
 * Intervals that only touch do not overlap, but one that contains the other always does.
 */
export function narrow(
  bindings: Bindings,
  afterSlot: number,
  beforeSlot: number,
  afterUs: number,
  beforeUs: number,
): boolean {
  const after = bindings[afterSlot];
  const before = bindings[beforeSlot];
  if (!(after instanceof Timestamp && before instanceof Timestamp)) return false;
  if (!intervalsMeet(after.us, before.us, afterUs, beforeUs)) return false;
  if (afterUs > after.us) bindings[afterSlot] = new Timestamp(afterUs);
  if (beforeUs < before.us) bindings[beforeSlot] = new Timestamp(beforeUs);
  return true;
}

export function intervalsMeet(after1: number, before1: number, after2: number, before2: number): boolean {
  if (after1 < before2 && after2 < before1) return true;
  return (after1 <= after2 && before2 <= before1) || (after2 <= after1 && before1 <= before2);
}

export function compileMatcher(pattern: Value): Matcher {
  if (pattern instanceof Wildcard) return () => true;
  if (pattern instanceof Variable) return variableMatcher(pattern.index);
  if (isSet(pattern)) return setMatcher(pattern);
  if (pattern instanceof ObjectValue && pattern.cls.isSymbol) return (value) => value === pattern || isOpen(value);
  if (!(pattern instanceof Expression) || pattern instanceof ObjectValue) {
    return (value, _, tolerance) => valuesMatch(pattern, value, tolerance);
  }
  const members = expressionMatcher(pattern);
  if (pattern.cls.role !== 'ti') return members;
  const [after, before] = pattern.members;
  const isInterval = after instanceof Variable && before instanceof Variable;
  return isInterval ? intervalMatcher(after.index, before.index, members) : members;
}

function variableMatcher(index: number): Matcher {
  return (value, bindings, tolerance) => {
    const bound = bindings[index];
    if (bound !== undefined) return valuesMatch(bound, value, tolerance);
    if (!isOpen(value)) bindings[index] = value;
    return true;
  };
}

function setMatcher(pattern: readonly Value[]): Matcher {
  const takesMore = isOpenEnded(pattern);
  const members = (takesMore ? pattern.slice(0, -1) : pattern).map(compileMatcher);
  return (value, bindings, tolerance) => {
    if (!isSet(value)) return isOpen(value);
    if (takesMore ? value.length < members.length : value.length !== members.length) return false;
    for (let i = 0; i < members.length; i++) if (!members[i]!(value[i] ?? null, bindings, tolerance)) return false;
    return true;
  };
}

function expressionMatcher(pattern: Expression): Matcher {
  const members = pattern.members.slice(0, comparedMembers(pattern)).map(compileMatcher);
  return (value, bindings, tolerance) => {
    if (!(value instanceof Expression)) return isOpen(value);
    if (value.cls !== pattern.cls) return false;
    for (let i = 0; i < members.length; i++) {
      if (!members[i]!(value.members[i] ?? null, bindings, toleranceAt(value, i, tolerance))) return false;
    }
    return true;
  };
}

/** `(ti A B)` with both bound overlaps and narrows. Otherwise it is a structure like any other. */
function intervalMatcher(afterSlot: number, beforeSlot: number, asStructure: Matcher): Matcher {
  return (value, bindings, tolerance) => {
    if (value instanceof Expression && bindings[afterSlot] !== undefined && bindings[beforeSlot] !== undefined) {
      const after = value.members[0];
      const before = value.members[1];
      if (value.cls.role === 'ti' && after instanceof Timestamp && before instanceof Timestamp) {
        return narrow(bindings, afterSlot, beforeSlot, after.us, before.us);
      }
    }
    return asStructure(value, bindings, tolerance);
  };
}

export function compileBuilder(pattern: Value): Builder {
  if (pattern instanceof Variable) {
    const { index } = pattern;
    return (bindings) => (bindings[index] === undefined ? Wildcard.ONE : bindings[index]);
  }
  if (isSet(pattern)) return membersBuilder(pattern);
  if (!isWrittenInPlace(pattern)) return () => pattern;
  const { cls } = pattern;
  const members = membersBuilder(completeMembers(pattern));
  return (bindings) => new Expression(cls, members(bindings));
}

function isWrittenInPlace(value: Value): value is Expression {
  return value instanceof Expression && !(value instanceof ObjectValue);
}

/** Copies the pattern, with its constants, and fills in the rest. */
function membersBuilder(patterns: readonly Value[]): (bindings: Bindings) => Value[] {
  const variables: { at: number; index: number }[] = [];
  const parts: { at: number; build: Builder }[] = [];
  const blank = patterns.map((pattern, at): Value => {
    if (pattern instanceof Variable) variables.push({ at, index: pattern.index });
    else if (isSet(pattern) || isWrittenInPlace(pattern)) parts.push({ at, build: compileBuilder(pattern) });
    return pattern instanceof Variable ? Wildcard.ONE : pattern;
  });
  return (bindings) => {
    const members = blank.slice();
    for (let i = 0; i < variables.length; i++) {
      const { at, index } = variables[i]!;
      const value = bindings[index];
      if (value !== undefined) members[at] = value;
    }
    for (let i = 0; i < parts.length; i++) {
      const { at, build } = parts[i]!;
      members[at] = build(bindings);
    }
    return members;
  };
}

/** Spells out `::`, and gives the members that matching ignores their usual values. */
function completeMembers({ cls, members }: Expression): Value[] {
  return cls.memberNames.map((name, i) => {
    const member = i < members.length ? (members[i] ?? null) : Wildcard.ONE;
    if (!(member instanceof Wildcard)) return member;
    return name === 'psln_thr' ? 1 : name === 'wr_e' ? false : Wildcard.ONE;
  });
}

/**
 * Text that is equal for payloads that say the same and are open in the same places. Timestamps do not count, and
 * numbers are rounded, so that sums taken in different orders agree.
 */
export function keyOf(value: Value): string {
  return keyAt(value, 0);
}

function keyAt(value: Value, depth: number): string {
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(10)));
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (value instanceof ObjectValue && (value.cls.isSymbol || depth > DEEPEST_REFERENCE_IN_KEY)) return `#${value.id}`;
  if (value instanceof Expression)
    return `(${value.cls.name}${keyOfMembers(value.members, comparedMembers(value), depth)})`;
  if (isSet(value)) return `(${keyOfMembers(value, value.length, depth)})`;
  if (value instanceof Duration) return `${value.us}us`;
  return value instanceof Atom ? value.text : '?';
}

function keyOfMembers(members: readonly Value[], count: number, depth: number): string {
  let key = '';
  for (let i = 0; i < count; i++) key += ` ${keyAt(members[i] ?? null, depth + 1)}`;
  return key;
}
