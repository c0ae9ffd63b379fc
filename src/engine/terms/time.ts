/** Time is whole microseconds. A timestamp counts from the start of the run. */
import { UNBOXED } from './unboxed.ts';

export const MILLISECOND_US = 1000;
export const SECOND_US = 1_000_000;

/** Stands for Replicode's `MAX_TIME`, 2⁶³ − 1, which no double holds. It prints as that number. */
export const MAX_TIME_US = 2 ** 63;

export class Duration {
  /** Keeps the two kinds of time apart for the type checker, at no cost in memory. */
  declare private readonly isDuration: true;
  readonly us: number = UNBOXED;
  constructor(us: number) {
    this.us = us;
  }
}

export class Timestamp {
  declare private readonly isTimestamp: true;
  readonly us: number = UNBOXED;
  constructor(us: number) {
    this.us = us;
  }
}

/** `1s:20ms:0us` */
export function printTimestamp(us: number): string {
  if (us < 0) return `-${printTimestamp(-us)}`;
  const ms = Math.floor(us / MILLISECOND_US);
  return `${Math.floor(us / SECOND_US)}s:${ms % 1000}ms:${us % MILLISECOND_US}us`;
}

/** In the largest whole unit: `100ms`, `0s`. */
export function printDuration(us: number): string {
  if (us >= MAX_TIME_US) return '9223372036854775807us';
  if (us % SECOND_US === 0) return `${us / SECOND_US}s`;
  return us % MILLISECOND_US === 0 ? `${us / MILLISECOND_US}ms` : `${us}us`;
}
