/** Between a world's values and the plain data of the World panel. */
import { readLiteral } from '../../language/syntax/literal.ts';
import { printValue } from '../../terms/print.ts';
import { Duration, Timestamp } from '../../terms/time.ts';
import { Expression, isSet, ObjectValue, type Value } from '../../terms/value.ts';
import { componentsOf, isVector, vectorLike } from '../../terms/vectors.ts';
import type { Shown } from '../../trace/shown.ts';

export function toShown(value: Value | undefined): Shown {
  if (value === undefined) return null;
  const parts = isVector(value) ? componentsOf(value) : value;
  return isSet(parts) ? parts.map(plain) : plain(value);
}

function plain(value: Value): number | string | boolean {
  const isPlain = typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
  return isPlain ? (value as number | string | boolean) : printValue(value, { brief: true });
}

/** What the user means by `given`, in the place of `old`. Nothing if it cannot stand there. */
export function fromShown(
  given: NonNullable<Shown>,
  old: Value | undefined,
  named: (name: string) => ObjectValue | undefined,
): Value | undefined {
  if (isVector(old)) {
    const fits = typeof given === 'object' && given.length === componentsOf(old)?.length;
    return fits && given.every((part) => typeof part === 'number') ? vectorLike(old, [...given]) : undefined;
  }
  if (typeof given === 'object') {
    const like = isSet(old) ? old[0] : undefined;
    return isSet(old) || !old ? given.map((part) => fromShown(part, like, named) ?? part) : undefined;
  }
  if (typeof given !== 'string' || typeof old === 'string') return isSet(old) ? undefined : given;
  const literal = readLiteral(given);
  if (literal || named(given)) return literal ? literal.value : named(given);
  if (isSet(old)) return fromShown(given.split(/\s+/).filter(Boolean), old, named);
  const isTyped = typeof old === 'number' || typeof old === 'boolean' || old instanceof Expression;
  return isTyped || old instanceof Duration || old instanceof Timestamp ? undefined : given;
}
