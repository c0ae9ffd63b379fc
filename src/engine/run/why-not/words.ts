/** How an answer speaks of values and times. */
import { codeText } from '../../analysis/lint/text/words.ts';
import { clipped } from '../../language/wording.ts';
import { claimOf, type Claim } from '../../terms/claim.ts';
import { printValue } from '../../terms/print.ts';
import { Duration, Timestamp } from '../../terms/time.ts';
import { Expression, hasRole, isSet, ObjectValue, Wildcard, type Value } from '../../terms/value.ts';
import { factTitle, spanWords, timeWords } from '../../trace/fact-words.ts';

const LONGEST_VALUE = 200;

/** An object that has a label is still spelt out, unless it acts or is a symbol: `reading` would not say what was read. */
function spelt(value: Value): string {
  const nameOf = (object: ObjectValue): string | undefined =>
    object.cls.isSymbol || object.cls.hasActivation || object.cls.role === 'pgm' ? printValue(object) : undefined;
  return printValue(value, { brief: true, nameOf });
}

export function say(value: Value | undefined): string {
  if (value instanceof Timestamp) return time(value.us);
  const text = spelt(value ?? null);
  return clipped(text, LONGEST_VALUE);
}

/** Code with the signs that authors write for the operators. */
export const sayCode = codeText;

export const time = timeWords;
export const during = spanWords;

export function sayClaim({ negated, payload }: Pick<Claim, 'negated' | 'payload'>): string {
  if (!(payload instanceof Expression) || payload.cls.isSymbol) return `${negated ? 'not ' : ''}${say(payload)}`;
  if (hasRole(payload, 'cmd') && payload.members[0] instanceof Wildcard) return say(payload);
  const title = factTitle({ negated, payload: spelt(payload) });
  return title.endsWith(')') ? title : `“${title}”`;
}

/** A fact goes by what it states. */
export function sayInput(object: Value): string {
  const claim = claimOf(object);
  return claim ? sayClaim(claim) : say(object);
}

/** The end of a sentence about an input. Nobody needs what was only asked about. */
export function neededBy(who: string | undefined): string {
  return who === undefined ? '' : `, which ${who} needs`;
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
