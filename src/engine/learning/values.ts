/**
 * The values of a fact: the entities, numbers, booleans, strings and vectors in its payload. Learning links two facts
 * through the values that they share. An `ont`, a command's name and a time are no values.
 * What a goal asks for is one value, so that what is learned of one wish holds for any other.
 */
import { keyOf, valuesMatch, type Tolerance } from '../terms/matching.ts';
import { comparedMembers } from '../terms/pattern-index.ts';
import { Expression, hasRole, isSet, ObjectValue, Wildcard, type Value } from '../terms/value.ts';
import { isVector } from '../terms/vectors.ts';

export function isValue(part: Value): boolean {
  return typeof part !== 'object' || hasRole(part, 'ent') || isVector(part) || (isFact(part) && !isWish(part));
}

function isFact(part: Value | undefined): part is Expression {
  return part instanceof Expression && part.cls.isFact;
}

/** The fact that somebody has a goal. */
export function isWish(part: Value | undefined): part is Expression {
  return isFact(part) && hasRole(part.members[0], 'goal');
}

export function isQuantity(value: Value | undefined): boolean {
  return typeof value === 'number' || isVector(value);
}

/** Whether learning looks inside. Any other payload is taken as a whole. */
export function isTransparent(part: Value): part is Expression {
  if (!(part instanceof Expression)) return false;
  const { role, kind } = part.cls;
  const isStructure = kind === 'structure' && !isVector(part);
  return role === 'mk.val' || role === 'cmd' || role === 'icst' || role === 'imdl' || isStructure;
}

export function valuesOf(payload: Value, found: Value[] = []): Value[] {
  if (isValue(payload)) found.push(payload);
  else if (isSet(payload)) for (const member of payload) valuesOf(member, found);
  else if (isWish(payload)) valuesOf(payload.members[0] ?? null, found);
  else if (hasRole(payload, 'goal')) valuesOf(payload.members.slice(0, 2), found);
  else if (isTransparent(payload)) {
    for (const member of payload.members.slice(0, comparedMembers(payload))) valuesOf(member, found);
  }
  return found;
}

export function shareValue(some: readonly Value[], others: readonly Value[], tolerance: Tolerance): boolean {
  return some.some((value) => others.some((other) => valuesMatch(value, other, tolerance)));
}

/** The key under which to file a value. */
export function hashOf(value: Value, { absolute }: Tolerance): unknown {
  if (typeof value === 'number') return absolute > 0 ? Math.round(value / absolute) : value;
  return value instanceof ObjectValue && !value.cls.isFact ? value : keyOf(value);
}

/** The keys under which an equal value may be filed. */
export function hashesNear(value: Value, tolerance: Tolerance): unknown[] {
  const hash = hashOf(value, tolerance);
  return typeof hash === 'number' ? [hash - 1, hash, hash + 1] : [hash];
}

export function attributeOf(payload: Value): Value | undefined {
  return hasRole(payload, 'mk.val') ? payload.members[1] : undefined;
}

export function isNoisy(payload: Value, { byAttribute }: Tolerance): boolean {
  return byAttribute?.has(attributeOf(payload)) === true;
}

/** The value of a `mk.val`. */
export function readingOf(payload: Value): Value | undefined {
  return hasRole(payload, 'mk.val') ? payload.members[2] : undefined;
}

/** The same for all payloads that differ only in their values. */
export function kindOf(payload: Value): string {
  if (isValue(payload)) return keyOf(Wildcard.ONE);
  if (isSet(payload)) return `[${payload.map(kindOf).join(' ')}]`;
  return isTransparent(payload)
    ? payload.cls.name + kindOf(payload.members.slice(0, comparedMembers(payload)))
    : keyOf(payload);
}
