/** Takes the profile of a run, or of a stretch of it. Listening never changes what the run does. */
import type { Task, WorkListener } from '../../executive/meter.ts';
import { WorkProfile } from '../../meta/work-profile.ts';
import type { Run, RunOptions } from '../contract.ts';
import type { Sliced } from '../sliced.ts';
import { profileOf, type Profile } from './profile.ts';

/** Both ends count. */
export type Span = Pick<Profile, 'fromUs' | 'toUs'>;

const JOBS_PER_SLICE = 2000;

/** For a run that someone else advances: give it as the option `onWork`. */
export class Profiler implements WorkListener {
  /** It may change only between two jobs. */
  isOn = true;
  private readonly work: WorkProfile;

  /** `nowMs` is the host's wall clock. */
  constructor(nowMs: () => number) {
    this.work = new WorkProfile(nowMs);
  }

  enter(task: Task, units: number): void {
    if (this.isOn) this.work.enter(task, units);
  }

  leave(units: number): void {
    if (this.isOn) this.work.leave(units);
  }

  /** Of all that it has heard so far. */
  profile(run: Run, span: Span = { fromUs: 0, toUs: run.nowUs }): Profile {
    return profileOf(this.work.root, run.agent.program, span);
  }
}

/** `start` makes the run with the given options. What comes before the span is run, but not counted. */
export function* profileRun(start: (options: RunOptions) => Run, nowMs: () => number, span: Span): Sliced<Profile> {
  const profiler = new Profiler(nowMs);
  const run = start({ onWork: profiler });
  function* advanceTo(untilUs: number): Sliced<void> {
    while (run.advance(JOBS_PER_SLICE, untilUs) === 'running' && run.nextUs <= untilUs) {
      yield run.nowUs / Math.max(1, span.toUs);
    }
  }
  profiler.isOn = false;
  if (span.fromUs > 0) yield* advanceTo(span.fromUs - 1);
  profiler.isOn = true;
  yield* advanceTo(span.toUs);
  return profiler.profile(run, span);
}
