import type { Cost, Measure } from '../../engine/run/profile/profile.ts';

const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const TENTHS = new Intl.NumberFormat('en', { minimumFractionDigits: 1, maximumFractionDigits: 1 });

export const MEASURES: Readonly<Record<Measure, string>> = { work: 'work', wallMs: 'wall time' };

export function printCount(count: number): string {
  return WHOLE.format(count);
}

export function printMs(ms: number): string {
  return `${TENTHS.format(ms)} ms`;
}

export function shareOf(part: Cost, whole: Cost, measure: Measure): number {
  return whole[measure] > 0 ? part[measure] / whole[measure] : 0;
}

export function printShare(share: number): string {
  return `${TENTHS.format(100 * share)}%`;
}

/** "12.5% of the work" */
export function shareWords(share: number, measure: Measure): string {
  return `${printShare(share)} of the ${MEASURES[measure]}`;
}

export function costWords({ work, wallMs }: Cost): string {
  return `${printCount(work)} units · ${printMs(wallMs)}`;
}
