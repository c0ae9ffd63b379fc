import { MILLISECOND_US, SECOND_US } from '../../engine/terms/time.ts';

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 3 });

export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${NUMBER.format(count)} ${count === 1 ? noun : plural}`;
}

/** As `timeWords`, but to the millisecond and of a steady width, for a column or a time that ticks: `1.200 s`. */
export function clockWords(us: number): string {
  const ms = Math.floor(us / MILLISECOND_US);
  return us < SECOND_US ? `${ms} ms` : `${((ms * MILLISECOND_US) / SECOND_US).toFixed(3)} s`;
}
