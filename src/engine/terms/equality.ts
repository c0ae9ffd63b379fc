import { Duration, Timestamp } from './time.ts';
import { Atom, Expression, isSet, ObjectValue, type Value } from './value.ts';

/** Replicode's `=`: two references by identity, all else member by member, with no tolerance. */
export function equalValues(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (a instanceof Expression) {
    if (!(b instanceof Expression) || (a instanceof ObjectValue && b instanceof ObjectValue)) return false;
    return a.cls === b.cls && equalMembers(a.members, b.members);
  }
  if (isSet(a)) return isSet(b) && equalMembers(a, b);
  if (a instanceof Timestamp) return b instanceof Timestamp && a.us === b.us;
  if (a instanceof Duration) return b instanceof Duration && a.us === b.us;
  return a instanceof Atom && b instanceof Atom && a.text === b.text;
}

function equalMembers(a: readonly Value[], b: readonly Value[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!equalValues(a[i] ?? null, b[i] ?? null)) return false;
  return true;
}
