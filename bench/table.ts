/** Markdown tables of figures beside their targets, printed a row at a time. */
import type { Measurement } from './measure.ts';

export type Target = { readonly atLeast: number } | { readonly atMost: number };

export function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

/** The last two heads, for the cells of `against`, are added. */
export function printHeads(title: string, heads: readonly string[]): void {
  const all = [...heads, 'Target', 'Verdict'];
  console.log(`\n### ${title}\n`);
  printRow(all);
  printRow(all.map((_, column) => (column === 0 ? '---' : '--:')));
}

export function counted(count: number): string {
  return Math.round(count).toLocaleString('en');
}

/** NaN for a failure, and so for whatever is worked out from it. */
export function secondsOf(result: Measurement | undefined): number {
  return result && 'seconds' in result ? result.seconds : NaN;
}

export function timeCell(result: Measurement | undefined, unit: 's' | 'ms' = 's'): string {
  if (result === undefined) return '';
  return 'failure' in result ? `failed: ${result.failure}` : (result.seconds * (unit === 's' ? 1 : 1000)).toFixed(2);
}

/** Three cells: the figure, its target and the verdict. A figure that is NaN could not be taken. */
export function against(figure: number, target: Target, unit: string, digits = 1): string[] {
  const [bound, isMet] =
    'atLeast' in target
      ? [`≥ ${target.atLeast}`, figure >= target.atLeast]
      : [`≤ ${target.atMost}`, figure <= target.atMost];
  if (Number.isNaN(figure)) return ['', bound + unit, 'not measured'];
  return [figure.toFixed(digits) + unit, bound + unit, isMet ? 'met' : 'short'];
}
