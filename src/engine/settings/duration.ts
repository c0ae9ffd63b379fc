/** Lengths of time as people type them: in the toolbar, in the settings form and after `--for`. */

export const UNITS_MS = { h: 3_600_000, min: 60_000, s: 1000, ms: 1 };

/** From `250ms`, `1.5 s`, `2 min` or `1h`, in units of `resultUnitMs`. A bare number could mean any, so it is none. */
export function parseDuration(text: string, resultUnitMs = 1): number | undefined {
  const [, amount, unit] = /^\s*(\d+\.?\d*|\.\d+)\s*([a-z]+)\s*$/i.exec(text) ?? [];
  const [, unitMs] = Object.entries(UNITS_MS).find(([name]) => name === unit?.toLowerCase()) ?? [];
  // 1.1 × 1000 is not whole in binary.
  return unitMs === undefined ? undefined : Number(((Number(amount) * unitMs) / resultUnitMs).toPrecision(15));
}
