import type { Executive } from '../executive/executive.ts';
import type { Faculties } from '../faculties/faculties.ts';
import { descriptorOf } from '../language/faculties/descriptors.ts';
import type { Program } from '../language/program.ts';
import type { Reasoning } from '../reasoning/reasoning.ts';
import { facultyCodeOf } from './parts.ts';
import { seededRandom } from './random.ts';

/** After those of the agent and the world. */
const STREAM = 2;

/** Puts the faculties before the other native programs. */
export function startFaculties(program: Program, executive: Executive, reasoning: Reasoning): Faculties | undefined {
  const code = facultyCodeOf(program);
  const streamOf = (key: number): (() => number) => seededRandom(executive.settings.seed ^ key, STREAM);
  const faculties = code && new code.Host(program, executive, reasoning, code.parts, streamOf);
  const { controllers } = executive.memory;
  const others = controllers.get('icpp_pgm');
  controllers.set('icpp_pgm', (view) => {
    const { object } = view;
    if (descriptorOf(object) === undefined) return others?.(view);
    const controller = faculties?.start(view);
    const message = `${object.name} is a kind of faculty that the run began without. Restart to use it.`;
    if (controller === undefined) executive.reporter.warn('faculty-not-loaded', object.site, () => message);
    return controller;
  });
  return faculties;
}
