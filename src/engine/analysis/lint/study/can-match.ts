import { printValue } from '../../../terms/print.ts';
import { Timestamp } from '../../../terms/time.ts';
import { Expression, isSet, ObjectValue, Path, Variable, Wildcard, type Value } from '../../../terms/value.ts';

/** Whether some values of their variables could make two patterns equal. Each use of a variable counts as free. */
export function canMatch(a: Value, b: Value): boolean {
  if (a === b || isOpen(a) || isOpen(b)) return true;
  if (isSet(a) && isSet(b)) return membersCanMatch(a, b);
  if (a instanceof Expression && b instanceof Expression) {
    // Following references on both sides could lead round in circles, and two definitions are two objects anyway.
    if (a.cls !== b.cls || (a instanceof ObjectValue && b instanceof ObjectValue)) return false;
    return membersCanMatch(a.members, b.members);
  }
  return !isCompound(a) && !isCompound(b) && printValue(a) === printValue(b);
}

function membersCanMatch(a: readonly Value[], b: readonly Value[]): boolean {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const left = a[index];
    const right = b[index];
    if (left === Wildcard.REST || right === Wildcard.REST) return true;
    if (left === undefined || right === undefined || !canMatch(left, right)) return false;
  }
  return true;
}

/** Timestamps count as open because they match with a tolerance. */
function isOpen(value: Value): boolean {
  return value instanceof Variable || value instanceof Wildcard || value instanceof Path || value instanceof Timestamp;
}

function isCompound(value: Value): boolean {
  return isSet(value) || value instanceof Expression;
}
