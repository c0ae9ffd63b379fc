import { MILLISECOND_US, SECOND_US } from '../../engine/terms/time.ts';

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 3 });

export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${NUMBER.format(count)} ${count === 1 ? noun : plural}`;
}

/** `320 ms`, and from ten seconds on `12.340 s`. */
export function printTime(us: number): string {
  return us < 10 * SECOND_US ? `${us / MILLISECOND_US} ms` : `${(us / SECOND_US).toFixed(3)} s`;
}
