import { Atom } from '../terms/value.ts';
import { rewrite } from '../terms/variables.ts';
import type { Program } from './program.ts';

/** The commands that the definitions name, once for each mention. */
export function deviceFunctionsOf({ definitions }: Program): string[] {
  const names: string[] = [];
  for (const { object } of definitions) {
    rewrite(object.members, (value) => {
      if (value instanceof Atom && value.type === 'fid') names.push(value.text);
      return undefined;
    });
  }
  return names;
}
