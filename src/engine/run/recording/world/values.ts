/** Reads the values in the trace's facts as plain data, so that they compare with what a device shows. */
import { membersIn } from '../../../trace/fact-words.ts';
import type { Shown } from '../../../trace/shown.ts';

const NUMBER = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const VECTOR = /^\((vec[23]?|quat) /;

/** A vector or a flat list becomes an array. What is nested deeper stays Replicode. */
export function shownOf(text: string): NonNullable<Shown> {
  if (VECTOR.test(text)) {
    const members = membersIn(text).slice(1);
    return members.flatMap((member) => (member.startsWith('[') ? membersIn(member) : member)).map(plainOf);
  }
  return text.startsWith('[') ? membersIn(text).map(plainOf) : plainOf(text);
}

export function plainOf(text: string): number | string | boolean {
  if (NUMBER.test(text)) return Number(text);
  if (text === 'true' || text === 'false') return text === 'true';
  return /^".*"$/s.test(text) ? text.slice(1, -1) : text;
}

/** The components of a number or of a vector. Anything else has none. */
export function numbersOf(value: Shown | undefined): readonly number[] {
  if (typeof value === 'number') return [value];
  const isVector = typeof value === 'object' && value !== null && value.every((part) => typeof part === 'number');
  return isVector ? value : [];
}
