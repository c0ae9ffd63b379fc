/** How many units of work this machine does in a second, on the work of one Masterplan. */
import { isNotNil, range } from 'es-toolkit';
import { median, quantile } from 'simple-statistics';
import type { Program } from '../../engine/language/program.ts';
import { createRun } from '../../engine/run/create-run.ts';
import type { Settings } from '../../engine/settings/settings.ts';

/** In units a second, to two digits. */
export interface Calibration {
  /** The speed of the first run, while the code is still being optimised. Each run starts a process, so gets this. */
  readonly capacity: number;
  /** The speed that a long run tends to: the median of the samples, with their quartiles as `low` and `high`. */
  readonly warm: number;
  readonly low: number;
  readonly high: number;
}

interface Slice {
  readonly work: number;
  readonly ms: number;
}

const SAMPLES = 10;
const JOBS_PER_SLICE = 200;

/**
 * Runs it on the instant clock, over and over, for `timeMs` of `nowMs`. Loading is not timed, as it is not counted.
 * The first run has up to half of the time, and the warm speed is sampled in the second half.
 * @returns undefined if the Masterplan does no work
 */
export function calibrate(
  program: Program,
  settings: Settings,
  timeMs: number,
  nowMs: () => number,
): Calibration | undefined {
  const oneRun = (): Generator<Slice> =>
    timedSlices(program, { ...settings, clock: 'instant', meta_controller: [] }, nowMs);
  const halfwayMs = nowMs() + timeMs / 2;
  const first = rateUntil(halfwayMs, oneRun(), nowMs);
  if (first === undefined) return undefined;
  const later = endlessly(oneRun);
  // This only warms the code up.
  rateUntil(halfwayMs, later, nowMs);
  const samples = range(1, SAMPLES + 1)
    .map((sample) => rateUntil(halfwayMs + (timeMs / 2) * (sample / SAMPLES), later, nowMs))
    .filter(isNotNil);
  const rates = samples.length > 0 ? samples : [first];
  return {
    capacity: rounded(first),
    warm: rounded(median(rates)),
    low: rounded(quantile(rates, 0.25)),
    high: rounded(quantile(rates, 0.75)),
  };
}

/** Over one slice at least. */
function rateUntil(endMs: number, slices: Iterator<Slice>, nowMs: () => number): number | undefined {
  let [work, busyMs] = [0, 0];
  do {
    const slice = slices.next();
    if (slice.done) break;
    [work, busyMs] = [work + slice.value.work, busyMs + slice.value.ms];
  } while (nowMs() < endMs);
  return work > 0 && busyMs > 0 ? (1000 * work) / busyMs : undefined;
}

function* timedSlices(program: Program, settings: Settings, nowMs: () => number): Generator<Slice> {
  const run = createRun(program, settings);
  run.advance(0);
  let isRunning = true;
  while (isRunning) {
    const [{ work }, startMs] = [run, nowMs()];
    isRunning = run.advance(JOBS_PER_SLICE) === 'running';
    yield { work: run.work - work, ms: nowMs() - startMs };
  }
}

function* endlessly(oneRun: () => Generator<Slice>): Generator<Slice> {
  for (;;) yield* oneRun();
}

function rounded(rate: number): number {
  return Math.max(1, Math.round(Number(rate.toPrecision(2))));
}
