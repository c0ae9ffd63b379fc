/** Replays a run to say why something did not happen in it. */
import type { Program } from '../../language/program.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Input } from '../../trace/change.ts';
import { createRun } from '../create-run.ts';
import type { Answer, Question, Sliced } from './answer.ts';

export function* whyNot(
  program: Program,
  settings: Settings,
  question: Question,
  inputs: readonly Input[] = [],
): Sliced<Answer> {
  const run = createRun(program, settings, { inputs });
  while (run.advance(2000) === 'running') yield { stage: 'replaying', nowUs: run.nowUs };
  const summary = `Nothing can be said of ${question.name ?? 'this run'} yet.`;
  return { verdict: 'unknown-name', summary, atUs: run.nowUs, chain: [], alternatives: [] };
}

/** Does all the slices at once. */
export function finish<Result>(work: Sliced<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done === true) return step.value;
  }
}
