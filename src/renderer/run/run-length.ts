const UNITS_MS = { h: 3_600_000, min: 60_000, s: 1000, ms: 1 };
/** A run's times, in microseconds, must stay whole numbers. */
const MAX_LENGTH_MS = Number.MAX_SAFE_INTEGER / 1000;

/** In whole milliseconds, from `250ms`, `1.5 s`, `2 min` or `1h`. A bare number could mean either, so it is none. */
export function parseLength(text: string): number | undefined {
  const [, amount, unit] = /^\s*(\d+\.?\d*|\.\d+)\s*([a-z]*)\s*$/i.exec(text) ?? [];
  const [, unitMs = NaN] = Object.entries(UNITS_MS).find(([name]) => name === unit?.toLowerCase()) ?? [];
  const lengthMs = Math.round(Number(amount) * unitMs);
  return lengthMs > 0 && lengthMs <= MAX_LENGTH_MS ? lengthMs : undefined;
}

/** In the largest whole unit. */
export function printLength(lengthMs: number): string {
  const [unit, unitMs] = Object.entries(UNITS_MS).find(([, ms]) => lengthMs >= ms && lengthMs % ms === 0) ?? ['ms', 1];
  return `${lengthMs / unitMs} ${unit}`;
}
