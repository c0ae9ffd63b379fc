/** When one fact speaks for or against another. Nothing here binds a variable. */
import { overlap, type Claim } from './claim.ts';
import { toleranceOf, valuesMatch, type Tolerance } from './matching.ts';
import { isOpen } from './pattern-index.ts';
import { Expression, hasRole, ObjectValue, Wildcard, type Value } from './value.ts';

export type Evidence = 'for' | 'against' | undefined;

/** What a payload is about: a `mk.val` without its value, and any other payload as it is. */
export function subjectOf(payload: Value): Value {
  if (!hasRole(payload, 'mk.val')) return payload;
  return new Expression(payload.cls, [payload.members[0] ?? null, payload.members[1] ?? null, Wildcard.ONE, 1]);
}

/** Two `mk.val` that give one attribute of one object different values. */
function differInValue(a: Value, b: Value, tolerance: Tolerance): boolean {
  if (!hasRole(a, 'mk.val') || !hasRole(b, 'mk.val')) return false;
  const attribute = a.members[1] ?? null;
  const object = a.members[0] ?? null;
  const otherObject = b.members[0] ?? null;
  if (attribute !== (b.members[1] ?? null) || isOpen(object) || isOpen(otherObject)) return false;
  if (!valuesMatch(object, otherObject, tolerance)) return false;
  return !valuesMatch(a.members[2] ?? null, b.members[2] ?? null, toleranceOf(attribute, tolerance));
}

/** `nil` counts as a reference. */
function kindOfValue(marker: Value): string {
  const value = marker instanceof Expression ? marker.members[2] : undefined;
  return value === null || value instanceof ObjectValue ? 'reference' : typeof value;
}

/** As evidence, two values only exclude each other if they are of one kind. */
export function areRivals(a: Value, b: Value, tolerance: Tolerance): boolean {
  return differInValue(a, b, tolerance) && kindOfValue(a) === kindOfValue(b);
}

/** The same payload counts on any overlap. A rival counts only if it covers the whole target. */
export function evidenceOn(target: Claim, fact: Claim, tolerance: Tolerance): Evidence {
  if (valuesMatch(fact.payload, target.payload, tolerance)) {
    return overlap(fact, target) ? (fact.negated === target.negated ? 'for' : 'against') : undefined;
  }
  const covers = fact.afterUs <= target.afterUs && fact.beforeUs >= target.beforeUs;
  if (fact.negated || !covers || !areRivals(fact.payload, target.payload, tolerance)) return undefined;
  return target.negated ? 'for' : 'against';
}

/** Whether bringing one claim about would undo the other, whatever their times. */
export function contradicts(a: Claim, b: Claim, tolerance: Tolerance): boolean {
  if (a.negated !== b.negated) return valuesMatch(a.payload, b.payload, tolerance);
  return !a.negated && differInValue(a.payload, b.payload, tolerance);
}

/** Whether two claims say the same, whatever their times. */
export function agrees(a: Claim, b: Claim, tolerance: Tolerance): boolean {
  return a.negated === b.negated && valuesMatch(a.payload, b.payload, tolerance);
}
