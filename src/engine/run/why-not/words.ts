/** How an answer speaks of values and times. */
import type { Claim } from '../../terms/claim.ts';
import { printExpression, printNumber, printValue } from '../../terms/print.ts';
import { Duration, MILLISECOND_US, Timestamp } from '../../terms/time.ts';
import { Expression, isSet, ObjectValue, type Value } from '../../terms/value.ts';

const LONGEST_VALUE = 200;

/** An object that has a label is still spelt out, unless it is a symbol: `reading` would not say what was read. */
export function say(value: Value | undefined): string {
  if (value instanceof Timestamp) return time(value.us);
  const nameOf = (object: ObjectValue): string | undefined =>
    object.cls.isSymbol || object.cls.hasActivation || object.cls.role === 'pgm' ? printValue(object) : undefined;
  const text = printValue(value ?? null, { brief: true, nameOf });
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

const SIGNS: ReadonlyMap<string, string> = new Map(
  Object.entries({ add: '+', sub: '-', mul: '*', div: '/', equ: '=', neq: '<>', gtr: '>', lsr: '<', gte: '>=', lse: '<=' }),
);

/** Code with the signs that authors write for the operators. */
export function sayCode(code: Value): string {
  const text = code instanceof Expression ? printExpression(code, { brief: true }) : printValue(code, { brief: true });
  return text.replaceAll('(_now)', 'now').replace(/(?<=\()\w+(?= )/g, (name) => SIGNS.get(name) ?? name);
}

export function time(us: number): string {
  return `${printNumber(us / MILLISECOND_US)} ms`;
}

export function during({ afterUs, beforeUs }: Pick<Claim, 'afterUs' | 'beforeUs'>): string {
  return `from ${time(afterUs)} to ${time(beforeUs)}`;
}

export function sayClaim({ negated, payload }: Pick<Claim, 'negated' | 'payload'>): string {
  return `${negated ? 'not ' : ''}${say(payload)}`;
}

/** "the timestamp 100 ms" */
export function sayWithKind(value: Value): string {
  if (typeof value === 'number') return `the number ${say(value)}`;
  if (value instanceof Timestamp) return `the timestamp ${say(value)}`;
  if (value instanceof Duration) return `the duration ${say(value)}`;
  return isSet(value) ? `the set ${say(value)}` : say(value);
}

export function sayGap(a: Pick<Claim, 'afterUs' | 'beforeUs'>, b: Pick<Claim, 'afterUs' | 'beforeUs'>): string {
  const gapUs = Math.max(a.afterUs, b.afterUs) - Math.min(a.beforeUs, b.beforeUs);
  return gapUs > 0 ? `The intervals miss each other by ${time(gapUs)}.` : 'The intervals only touch.';
}
