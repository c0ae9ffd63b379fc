import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Settings } from '../engine/settings/settings.ts';
import { MILLISECOND_US, SECOND_US } from '../engine/terms/time.ts';
import { Pacer, type PacedRun } from '../host/runs/pacer.ts';
import type { Output } from './output.ts';

export type RunEnding = 'finished' | 'failed' | 'interrupted' | 'unread';

const FIRST_PROGRESS_MS = 1000;
const PROGRESS_PERIOD_MS = 200;

/** Advances a run until it ends, Ctrl-C is pressed, or its output loses its reader. */
export async function driveRun(run: PacedRun, settings: Settings, output: Output): Promise<RunEnding> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  let progressDueMs = Date.now() + FIRST_PROGRESS_MS;
  process.once('SIGINT', interrupt);
  try {
    const pacer = new Pacer(run, settings);
    // The time that it takes to load is not the agent's.
    run.advance(0);
    pacer.start(null);
    for (;;) {
      const status = pacer.slice();
      if (status !== 'running') return status;
      await output.flush();
      // Signals are only delivered on a turn of the event loop.
      await (pacer.waitMs > 0 ? setTimeout(Math.min(pacer.waitMs, PROGRESS_PERIOD_MS)) : setImmediate());
      if (interruption.signal.aborted) return 'interrupted';
      if (output.isClosed) return 'unread';
      if (Date.now() < progressDueMs) continue;
      output.status(describeProgress(run.nowUs, settings.run_time * MILLISECOND_US));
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
