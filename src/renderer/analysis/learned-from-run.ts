/** Fills the overlay with what a run exports at its end, and empties it when the next one starts. */
import { useRun } from '../run/run.ts';
import { useAnalysis } from './analysis.ts';
import { showLearned, type Learned } from './learned.ts';

export function followLearning(): void {
  let seed = '';
  useRun.subscribe(({ status, models }, previous) => {
    // The author may have turned to another Masterplan by the time that the run ends.
    if (previous.status === 'idle' && status !== 'idle') seed = useAnalysis.getState().seed;
    if (models !== previous.models) showLearned(seed, definitionsIn(models?.text ?? ''));
  });
}

/** An export has an empty line after each definition, and its standing in the comment above. */
function definitionsIn(exported: string): Learned[] {
  return exported.split('\n\n').flatMap((text) => {
    const name = /^([^\s:;(]+):/m.exec(text)?.[1];
    const state = /^; Failed/m.test(text) ? 'failed' : /^; Phased out/m.test(text) ? 'phased-out' : 'active';
    return name === undefined ? [] : { name, text, state };
  });
}
