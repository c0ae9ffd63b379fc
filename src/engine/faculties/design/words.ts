/** How design says what it is asked for, and how far it has got. */
import type { Description } from '../../language/faculties/design.ts';
import { vector } from '../../terms/space.ts';
import type { Project } from './project.ts';
import type { Schema } from './schemas.ts';
import { colourWord } from './thing.ts';

export function nameFor({ shape, color: [r = 0, g = 0, b] = [] }: Description): string {
  return b === undefined ? shape : `${colourWord(vector(r, g, b))} ${shape}`;
}

/** Sentences, of which the first lacks its subject. */
export function progressOf({ given, proof, result, isProved, actions, settings }: Project, fired?: Schema): string {
  const open = given.filter((each) => !proof.shown.has(each)).map(({ name }) => name.label);
  const doing = result ? `has ${result === 'done' ? 'finished' : 'given up'}` : `is at "${fired?.name}"`;
  const lack = isProved ? '' : ` It has yet to show ${open.join(' and ')}.`;
  return `${doing}, after ${actions} of the ${settings.patience} actions that its patience allows.${lack}`;
}

/** Nothing if it knows every thing that its functions speak of. */
export function wordsForUnseen({ given, structure }: Project): string | undefined {
  for (const { name, pushed, percepts } of given) {
    const unseen = [pushed, ...percepts.map(({ thing }) => thing)].find((each) => !structure.described(each));
    if (unseen === undefined) continue;
    const seen = structure.solids.map((thing) => thing.name).join(', ') || 'nothing';
    const advice = structure.solids.some((thing) => thing.name === nameFor(unseen))
      ? ' Give its colour more exactly.'
      : '';
    return `design cannot find the ${nameFor(unseen)} that "${name.label}" speaks of. It has seen: ${seen}.${advice}`;
  }
  return undefined;
}
