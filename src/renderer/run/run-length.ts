import { parseDuration, UNITS_MS } from '../../engine/settings/duration.ts';

/** A run's times, in microseconds, must stay whole numbers. */
const MAX_LENGTH_MS = Number.MAX_SAFE_INTEGER / 1000;

/** In whole milliseconds. */
export function parseLength(text: string): number | undefined {
  const lengthMs = Math.round(parseDuration(text) ?? NaN);
  return lengthMs > 0 && lengthMs <= MAX_LENGTH_MS ? lengthMs : undefined;
}

/** In the largest whole unit, but a long run in seconds: the field would cut "120050 ms" down to minutes. */
export function printLength(lengthMs: number): string {
  const [unit, unitMs] = Object.entries(UNITS_MS).find(([, ms]) => lengthMs >= ms && lengthMs % ms === 0) ?? ['ms', 1];
  return unit === 'ms' && lengthMs > 10_000 ? `${lengthMs / UNITS_MS.s} s` : `${lengthMs / unitMs} ${unit}`;
}
