import { printNumber } from '../terms/print.ts';

export const LONGEST_LIST = 16;
const SHOWN_DIGITS = 5;

type Plain = number | string | boolean;

/** The value of an attribute in a world's true state. A symbol or an entity is its name, and null means "gone". */
export type Shown = Plain | readonly Plain[] | null;

/** `cape`, `0.5`, `(3, 4)`. A long list, such as a picture, goes by its length. */
export function shownWords(value: Shown): string {
  if (value === null) return 'gone';
  if (typeof value !== 'object') return typeof value === 'number' ? printNumber(value, SHOWN_DIGITS) : String(value);
  return value.length > LONGEST_LIST ? `${value.length} values` : `(${value.map(shownWords).join(', ')})`;
}
