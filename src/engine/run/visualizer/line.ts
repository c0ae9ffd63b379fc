import type { MemoryObject } from '../../executive/object.ts';

/** The bits of `trace_levels`. */
export const Level = {
  STATE_OUTPUT: 1,
  MODEL_INPUT: 2,
  MODEL_OUTPUT: 3,
  PREDICTION_MONITOR: 4,
  GOAL_MONITOR: 5,
  RATING: 6,
  DEVICE: 8,
  AUTO_FOCUS: 9,
} as const;

export interface Line {
  readonly level: (typeof Level)[keyof typeof Level];
  /** Without its time. */
  readonly text: string;
}

/** An object stands for its object number. */
type Part = Pick<MemoryObject, 'number'> | string | number | undefined;

/** A template tag. There is no line if it would name an object that has no number, since no reader could look that up. */
export function line(level: Line['level']): (words: TemplateStringsArray, ...parts: Part[]) => Line | undefined {
  return (words, ...parts) => {
    const shown = parts.map((part) => (typeof part === 'object' ? part.number : part));
    return shown.includes(undefined) ? undefined : { level, text: String.raw({ raw: words }, ...shown) };
  };
}

/** The Visualizer reads no exponent, and six decimals never print with one. */
export function printRate(rate: number): string {
  return String(Number(rate.toFixed(6)));
}
