/** Which row of a comparison is best. `RULE` says what `chooseBest` does. */
import { MILLISECOND_US } from '../../terms/time.ts';
import { printFigure, type Measure, type Spread } from './measures.ts';

export const RULE =
  'Priority by priority from the top, rows drop out that meet over 5 points fewer of their drives than the leader. ' +
  'Then those do that are over 1 ms later on average, predict over 5 points worse, or learn over 5% fewer models. ' +
  'The first row that is left is the best.';

const CLOSE_SHARE = 0.05;

interface Candidate {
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
  for (const measure of inOrderOfWeight(measures)) {
    const meanOf = (row: Row): number => row.figures[measure.key]?.mean ?? 0;
    const scoreOf = (row: Row): number => (measure.unit === 'us' ? -meanOf(row) : meanOf(row));
    const lead = left.reduce((most, row) => Math.max(most, scoreOf(row)), -Infinity);
    const margin = { share: CLOSE_SHARE, us: MILLISECOND_US, count: CLOSE_SHARE * lead }[measure.unit];
    const close = left.filter((row) => scoreOf(row) >= lead - margin - Number.EPSILON);
    if (close.length === 1 && left.length > 1) {
      const next = left.filter((row) => row !== close[0]).reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a));
      const [own, other] = [close[0]!, next].map((row) => printFigure(meanOf(row), measure.unit));
      const rivals = left.length < rows.length ? 'the next row that keeps up with it until there' : 'the next row';
      reason = `${measure.title}: ${own}, against ${other} for ${rivals}.`;
    }
    left = close;
  }
  return left[0] && { row: left[0], reason };
}

function inOrderOfWeight(measures: readonly Measure[]): Measure[] {
  const rest = ['meanLatenessUs', 'accuracy', 'modelsLearned'];
  return [
    ...measures.filter(({ topic }) => topic === 'Drives met at priority'),
    ...rest.flatMap((key) => measures.filter((measure) => measure.key === key)),
  ];
}
