import type { Run } from '../engine/run/contract.ts';
import type { Settings } from '../engine/settings/settings.ts';
import { MILLISECOND_US, printTimestamp, SECOND_US } from '../engine/terms/time.ts';
import type { HostedDevice } from '../host/devices/hosted-device.ts';
import { heapMegabytes, isHeapFull, MORE_MEMORY } from '../host/heap-watch.ts';
import { Alarm } from '../host/runs/alarm.ts';
import { Pacer, type PacedRun } from '../host/runs/pacer.ts';
import type { Output } from './output.ts';

export type RunEnding = 'finished' | 'failed' | 'interrupted' | 'unread';

type DrivenRun = PacedRun & Partial<Pick<Run, 'agent'>>;

const FIRST_PROGRESS_MS = 1000;
const PROGRESS_PERIOD_MS = 200;

/** Advances a run until it ends, memory runs short, Ctrl-C is pressed, or its output loses its reader. */
export async function driveRun(
  run: DrivenRun,
  settings: Settings,
  output: Output,
  device?: HostedDevice,
): Promise<RunEnding> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  let progressDueMs = Date.now() + FIRST_PROGRESS_MS;
  const alarm = new Alarm();
  if (device) device.onNews = alarm.ring;
  process.once('SIGINT', interrupt);
  try {
    const pacer = new Pacer(run, settings);
    // The time that it takes to load is not the agent's.
    run.advance(0);
    pacer.start(null);
    for (;;) {
      const status = pacer.slice();
      if (status !== 'running') return status;
      if (isHeapFull()) {
        output.message(describeFullHeap(run));
        return 'failed';
      }
      await output.flush();
      await alarm.rest(Math.min(pacer.waitMs, PROGRESS_PERIOD_MS));
      if (interruption.signal.aborted) return 'interrupted';
      if (output.isClosed) return 'unread';
      if (Date.now() < progressDueMs) continue;
      const progress = describeProgress(run.nowUs, settings.run_time * MILLISECOND_US);
      output.status(`${device?.waiting ? `Waiting for ${device.waiting}.` : progress} Ctrl-C stops.`);
      progressDueMs = Date.now() + PROGRESS_PERIOD_MS;
    }
  } finally {
    process.off('SIGINT', interrupt);
    output.eraseStatus();
  }
}

function describeFullHeap({ agent, nowUs }: DrivenRun): string {
  const program = agent?.executive.memory.latestProgram;
  const culprit = program ? ` The latest injection came from "${program.name}".` : '';
  return (
    `error: At ${printTimestamp(nowUs)} the run has nearly filled its memory limit of ${heapMegabytes()} MB.${culprit} ` +
    `If this is no runaway, ${MORE_MEMORY}.`
  );
}

function describeProgress(nowUs: number, lengthUs: number): string {
  const percent = nowUs < lengthUs ? Math.floor((100 * nowUs) / lengthUs) : 100;
  return `Running: ${(nowUs / SECOND_US).toFixed(1)} s of ${lengthUs / SECOND_US} s (${percent}%).`;
}
