import { Atom } from '../terms/value.ts';
import { rewrite } from '../terms/variables.ts';
import { trafficOf } from './faculties/traffic.ts';
import type { Program } from './program.ts';

/** The commands that the definitions name, their faculties give or the world takes, once for each mention. */
export function deviceFunctionsOf({ definitions, classes, world }: Program): string[] {
  const names = world?.commands.map(({ command }) => command) ?? [];
  for (const { object } of definitions) {
    const given = trafficOf(object, 'produces', classes).map(({ payload }) => payload);
    rewrite([object.members, given], (value) => {
      if (value instanceof Atom && value.type === 'fid') names.push(value.text);
      return undefined;
    });
  }
  return names;
}
