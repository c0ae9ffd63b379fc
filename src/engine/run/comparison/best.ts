/** Which row of a comparison is best. `RULE` says what `chooseBest` does. */
import { MILLISECOND_US } from '../../terms/time.ts';
import { printFigure, type Measure, type Spread } from './measures.ts';

export const RULE =
  'The best is found by elimination: on drives met, from the top priority down, then on mean lateness, prediction ' +
  'accuracy, models learned and, unless the rows are policies, work. At each step a row drops out if it trails the ' +
  'leader by over 5 points, 1 ms, or 5% of a count. The first row that is left wins.';

const CLOSE_SHARE = 0.05;
const LESS_IS_BETTER = new Set(['meanLatenessUs', 'work']);

interface Candidate {
  readonly name: string;
  readonly policy: string | null;
  readonly figures: Readonly<Record<string, Spread | null>>;
}

export interface Choice<Row> {
  readonly row: Row;
  readonly reason: string;
}

export function chooseBest<Row extends Candidate>(
  rows: readonly Row[],
  measures: readonly Measure[],
): Choice<Row> | undefined {
  let left = rows;
  let reason = 'No other row does clearly better.';
  // A countermeasure has its risks, so work that makes nothing late is no reason for one.
  const weighsWork = rows.every(({ policy }) => policy === null);
  for (const measure of inOrderOfWeight(measures, weighsWork)) {
    const meanOf = (row: Row): number => row.figures[measure.key]?.mean ?? 0;
    const scoreOf = (row: Row): number => (LESS_IS_BETTER.has(measure.key) ? -meanOf(row) : meanOf(row));
    const lead = left.reduce((most, row) => Math.max(most, scoreOf(row)), -Infinity);
    const margin = { share: CLOSE_SHARE, us: MILLISECOND_US, count: CLOSE_SHARE * Math.abs(lead) }[measure.unit];
    const close = left.filter((row) => scoreOf(row) >= lead - margin - Number.EPSILON);
    if (close.length === 1 && left.length > 1) {
      const next = left.filter((row) => row !== close[0]).reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a));
      const [own, other] = [close[0]!, next].map((row) => printFigure(meanOf(row), measure.unit));
      reason = `${measure.title}: ${own}, against ${other} for ${next.name}.`;
    }
    left = close;
  }
  return left[0] && { row: left[0], reason };
}

function inOrderOfWeight(measures: readonly Measure[], weighsWork: boolean): Measure[] {
  const rest = ['meanLatenessUs', 'accuracy', 'modelsLearned', ...(weighsWork ? ['work'] : [])];
  return [
    ...measures.filter(({ topic }) => topic === 'Drives met at priority'),
    ...rest.flatMap((key) => measures.filter((measure) => measure.key === key)),
  ];
}
