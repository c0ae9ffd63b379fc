/** How many units of work this machine does in a second, on the work of one Masterplan. */
import { median, quantile } from 'simple-statistics';
import type { Program } from '../../engine/language/program.ts';
import { createRun } from '../../engine/run/create-run.ts';
import type { Settings } from '../../engine/settings/settings.ts';

/** In units a second, to two digits. `low` and `high` are the quartiles of the samples. */
export interface Calibration {
  readonly capacity: number;
  readonly low: number;
  readonly high: number;
}

const SAMPLES = 20;
const JOBS_PER_SLICE = 200;

/**
 * Runs it on the instant clock, over and over, for `timeMs` of `nowMs`. Loading is not timed, as it is not counted.
 * The first half of the samples only warms the code up, and the median of the rest is not moved by a hiccup.
 * @returns undefined if the Masterplan does no work
 */
export function calibrate(
  program: Program,
  settings: Settings,
  timeMs: number,
  nowMs: () => number,
): Calibration | undefined {
  const slices = timedSlices(program, { ...settings, clock: 'instant', meta_controller: [] }, nowMs);
  const rates: number[] = [];
  const startMs = nowMs();
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const endMs = startMs + (timeMs * sample) / SAMPLES;
    let [work, busyMs] = [0, 0];
    while (nowMs() < endMs || (sample === SAMPLES && rates.length === 0 && busyMs === 0)) {
      const slice = slices.next().value;
      [work, busyMs] = [work + slice.work, busyMs + slice.ms];
    }
    if (sample > SAMPLES / 2 && work > 0 && busyMs > 0) rates.push((1000 * work) / busyMs);
  }
  if (rates.length === 0) return undefined;
  return {
    capacity: rounded(median(rates)),
    low: rounded(quantile(rates, 0.25)),
    high: rounded(quantile(rates, 0.75)),
  };
}

function* timedSlices(
  program: Program,
  settings: Settings,
  nowMs: () => number,
): Generator<{ work: number; ms: number }, never> {
  for (;;) {
    const run = createRun(program, settings);
    run.advance(0);
    let isRunning = true;
    while (isRunning) {
      const [{ work }, startMs] = [run, nowMs()];
      isRunning = run.advance(JOBS_PER_SLICE) === 'running';
      yield { work: run.work - work, ms: nowMs() - startMs };
    }
  }
}

function rounded(rate: number): number {
  return Math.max(1, Math.round(Number(rate.toPrecision(2))));
}
