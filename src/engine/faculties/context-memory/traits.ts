/** What policies can have in common, so that the outcome of one says something of the others. */
import { equalValues } from '../../terms/equality.ts';
import { partsOf, type Expression } from '../../terms/value.ts';
import type { Heard } from '../faculty.ts';
import { say } from '../say.ts';
import { keyOf } from './memory.ts';

/**
 * Its name, each of its arguments, and each reading whose value an argument repeats. That last is the abstraction by
 * which AERA learns a model: a value that is shared becomes a variable.
 */
export function traitsOf(name: string, deed: Expression, readings: readonly Heard[]): string[] {
  const parts = partsOf(deed).flat();
  const traits = parts.flatMap((part, at) => {
    const repeated = readings
      .map(({ payload }) => partsOf(payload))
      .filter((each) => equalValues(each[2] ?? null, part));
    return [say(part), ...repeated.map(([thing, attribute]) => keyOf(say(thing), say(attribute)))].map((trait) =>
      keyOf(String(at), trait),
    );
  });
  return [name, ...traits];
}
