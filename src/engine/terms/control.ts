/**
 * Control values: saliency, activation, resilience, visibility and their thresholds.
 *
 * OpenAERA keeps a number as a 32-bit float with its lowest bit cleared. Whether a value crosses a threshold depends on
 * that rounding, so control values are stored the same way.
 */

// Scratch space for reading a float's bits. It holds nothing between calls.
const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

/** Whole numbers of so few bits are stored as they are, and most control values are such. */
const EXACT_BITS = 2 ** 23 - 1;

export function roundControl(value: number): number {
  if (value === (value & EXACT_BITS)) return value;
  float[0] = value;
  bits[0] = (bits[0] ?? 0) & ~1;
  return float[0];
}

/**
 * The shortest decimal that is stored as the same control value, so that a program reads 0.4 where 0.4 was written.
 * It keeps the order of stored values.
 */
export function readControl(value: number): number {
  const stored = roundControl(value);
  if (Number.isInteger(stored) || !Number.isFinite(stored)) return stored;
  for (let digits = 6; digits < 9; digits++) {
    const decimal = Number(stored.toPrecision(digits));
    if (roundControl(decimal) === stored) return decimal;
  }
  return stored;
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(highest, Math.max(lowest, value));
}
