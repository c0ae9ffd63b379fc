/** What the faculties have learned, as the last part of an export. It comes after the models, so it may name them. */
import type { Faculties } from '../faculties/faculties.ts';
import { printValue } from '../terms/print.ts';
import { isSet, type Value } from '../terms/value.ts';

/** So that a faculty goes on exactly where it was. */
const ALL_DIGITS = { digits: 17 };

export function* exportStates(faculties: Faculties | undefined): Generator<string> {
  for (const [{ name }, state] of faculties?.states() ?? []) {
    yield `; What the faculty ${name} has learned.\n(mk.val ${name} nil ${inLines(state, '')} 1) |[]\n\n`;
  }
}

/** A set of sets has a line for each, so that an error can name the one at fault. */
function inLines(value: Value, indent: string): string {
  if (isSet(value) && value.length === 0) return '|[]';
  if (!isSet(value) || !value.some(isSet)) return printValue(value, ALL_DIGITS);
  const inner = `${indent}   `;
  return `[\n${value.map((each) => `${inner}${inLines(each, inner)}\n`).join('')}${indent}]`;
}
