import { setImmediate } from 'node:timers/promises';
import type { Run } from '../engine/run/contract.ts';
import { SECOND_US } from '../engine/terms/time.ts';
import type { Output } from './output.ts';

export type RunEnding = 'finished' | 'failed' | 'interrupted' | 'unread';

/** Few enough that Ctrl-C feels immediate, and enough that the pauses between slices cost nothing. */
const SLICE_JOBS = 10_000;
const FIRST_PROGRESS_MS = 1000;
const PROGRESS_PERIOD_MS = 200;

/** Advances a run until it ends, Ctrl-C is pressed, or its output loses its reader. */
export async function driveRun(
  run: Pick<Run, 'nowUs' | 'advance'>,
  lengthUs: number,
  output: Output,
): Promise<RunEnding> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  let progressDueMs = Date.now() + FIRST_PROGRESS_MS;
  process.once('SIGINT', interrupt);
  try {
    for (;;) {
      const status = run.advance(SLICE_JOBS);
      if (status !== 'running') return status;
      await output.flush();
      // Signals are only delivered on a turn of the event loop.
      await setImmediate();
      if (interruption.signal.aborted) return 'interrupted';
      if (output.isClosed) return 'unread';
      if (Date.now() < progressDueMs) continue;
      output.status(describeProgress(run.nowUs, lengthUs));
      progressDueMs = Date.now() + PROGRESS_PERIOD_MS;
    }
  } finally {
    process.off('SIGINT', interrupt);
    output.eraseStatus();
  }
}

function describeProgress(nowUs: number, lengthUs: number): string {
  const percent = nowUs < lengthUs ? Math.floor((100 * nowUs) / lengthUs) : 100;
  return `Running: ${(nowUs / SECOND_US).toFixed(1)} s of ${lengthUs / SECOND_US} s (${percent}%). Ctrl-C stops.`;
}
