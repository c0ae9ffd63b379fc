/** The kinds of value that a faculty's settings and saved state can have. The compiler and the run read them alike. */
import { printValue } from '../../terms/print.ts';
import { Duration } from '../../terms/time.ts';
import { hasRole, isSet, ObjectValue, type Value } from '../../terms/value.ts';
import { didYouMean } from '../spelling.ts';
import { clipped } from '../wording.ts';

export interface Kind<T> {
  /** Goes after "must be". */
  readonly expected: string;
  /** All the strings that it can be, if they are few. */
  readonly choices?: readonly string[];
  /** @throws Misfit */
  read(value: Value): T;
}

export class Misfit extends Error {
  /** Which member of which member is at fault. */
  readonly path: number[] = [];
}

const LONGEST_SHOWN = 40;

export function misfit(expected: string, value: Value, advice: string = ''): never {
  throw new Misfit(`Expected ${expected}, but this is ${clipped(printValue(value), LONGEST_SHOWN)}.${advice}`);
}

/** Puts a misfit down to one member of a set or expression. */
export function inMember<T>(index: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof Misfit) error.path.unshift(index);
    throw error;
  }
}

export function kind<T extends Value>(expected: string, fits: (value: Value) => value is T): Kind<T> {
  return { expected, read: (value) => (fits(value) ? value : misfit(expected, value)) };
}

export const TEXT = kind('a string', (value) => typeof value === 'string');

export function labelOf(expected: string, fits: (value: Value) => boolean): Kind<ObjectValue> {
  return kind(expected, (value): value is ObjectValue => value instanceof ObjectValue && fits(value));
}

export const NAME = labelOf('the label of an ent or ont', (value) => hasRole(value, 'ent') || hasRole(value, 'ont'));
export const DRIVE = labelOf('the label of a drive, which is an ent', (value) => hasRole(value, 'ent'));

export function whole(least: number, most: number = Number.MAX_SAFE_INTEGER): Kind<number> {
  const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  const fits = (value: Value): value is number =>
    typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;
  return kind(`a whole number ${range}`, fits);
}

/** Finite, and between the two if they are given. */
export function real(least: number = -Number.MAX_VALUE, most: number = Number.MAX_VALUE): Kind<number> {
  const floor = least === -Number.MAX_VALUE ? '' : ` of ${least} or more`;
  const fits = (value: Value): value is number => typeof value === 'number' && value >= least && value <= most;
  return kind(`a number${most === Number.MAX_VALUE ? floor : ` from ${least} to ${most}`}`, fits);
}

export const DURATION = kind(
  'a duration such as 500ms',
  (value): value is Duration => value instanceof Duration && value.us >= 0,
);

export function oneOf<const Word extends string>(...words: readonly Word[]): Kind<Word> {
  const expected = words.map((word) => `"${word}"`).join(' or ');
  const advice = (value: Value): string => (typeof value === 'string' ? didYouMean(value, words) : '');
  return {
    expected,
    choices: words,
    read: (value) => words.find((word) => word === value) ?? misfit(expected, value, advice(value)),
  };
}

export function listOf<T>(element: Kind<T>): Kind<readonly T[]> {
  const expected = `a set, each element ${element.expected}`;
  return {
    expected,
    read: (value) =>
      isSet(value) ? value.map((each, at) => inMember(at, () => element.read(each))) : misfit(expected, value),
  };
}

/** A set with one element of each kind. */
export function tuple<const Row extends readonly unknown[]>(
  ...kinds: { readonly [At in keyof Row]: Kind<Row[At]> }
): Kind<Row> {
  const expected = `a set of ${kinds.length} elements`;
  const isRow = (read: readonly unknown[]): read is Row => read.length === kinds.length;
  return {
    expected,
    read(value) {
      const fits = isSet(value) && value.length === kinds.length;
      const row = fits ? kinds.map((each, at) => inMember(at, () => each.read(value[at] ?? null))) : [];
      return isRow(row) ? row : misfit(expected, value);
    },
  };
}
