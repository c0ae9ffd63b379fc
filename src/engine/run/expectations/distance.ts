/** How unlike a pattern a value is. It only ranks the things that did not match, to show the nearest. */
import { valuesMatch, type Tolerance } from '../../terms/matching.ts';
import { comparedMembers } from '../../terms/pattern-index.ts';
import { Expression, isSet, Wildcard, type Value } from '../../terms/value.ts';

/** That the very opposite held says more than that something else did. */
const OPPOSITE = 0.001;

/** From 0 to 1, which is for values with nothing in common. */
export function distance(pattern: Value, value: Value, tolerance: Tolerance): number {
  if (valuesMatch(pattern, value, tolerance)) return 0;
  if (typeof pattern === 'number' && typeof value === 'number')
    return 1 - 1 / (1 + Math.log1p(Math.abs(pattern - value)));
  if (typeof pattern === 'boolean' && typeof value === 'boolean') return OPPOSITE;
  if (isSet(pattern) && isSet(value)) return membersDistance(pattern, value, tolerance);
  if (!(pattern instanceof Expression && value instanceof Expression)) return 1;
  if (pattern.cls !== value.cls || pattern.cls.isSymbol) return 1;
  const compared = (each: Expression): Value[] => each.members.slice(0, comparedMembers(each));
  return membersDistance(compared(pattern), compared(value), tolerance);
}

/** Each member weighs half as much as the one before, so the same function with another argument is near. */
function membersDistance(patterns: readonly Value[], values: readonly Value[], tolerance: Tolerance): number {
  const count = patterns.at(-1) === Wildcard.REST ? patterns.length - 1 : Math.max(patterns.length, values.length);
  let sum = 0;
  for (let index = 0; index < count; index++) {
    const [pattern, value] = [patterns[index], values[index]];
    sum += (pattern === undefined || value === undefined ? 1 : distance(pattern, value, tolerance)) / 2 ** (index + 1);
  }
  return sum;
}

/** The share of the wanted words that a line lacks. */
export function textDistance(wanted: string, line: string): number {
  const words = wanted.toLowerCase().split(/\s+/);
  const lowered = line.toLowerCase();
  return words.filter((word) => !lowered.includes(word)).length / words.length;
}
