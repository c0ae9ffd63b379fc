/** The network as the Inspector draws it. A picture is recorded often, so a weight is one letter. */
import type { Ccipca, Completion } from './ccipca.ts';

export type Link = readonly [kind: 'bus' | 'steers' | 'manages', other: string];

export type BasisPicture = {
  readonly learned: number;
  readonly components: number;
  readonly weights: number;
  readonly lines: readonly string[];
  readonly linesLeftOut: number;
  readonly timeframes: readonly string[];
  /** Each grid goes line by line. In this one, what was given is in capitals. */
  readonly completed: string;
  /** The leading ones, each with its percentage of the variance. */
  readonly eigentimelines: readonly (readonly [grid: string, percent: number])[];
};

export type ComponentPicture = {
  readonly kind: 'reducer' | 'planner' | 'metaplanner';
  readonly name: string;
  readonly links: readonly Link[];
  readonly state: string;
  readonly isEnabled?: boolean;
  /** In percent. */
  readonly convergence?: number;
  readonly basis?: BasisPicture;
};

export type TimelinesPicture = readonly ComponentPicture[];

/** How a vector is laid out as lines and timeframes. */
export interface Sheet {
  readonly names: readonly string[];
  readonly timeframes: readonly string[];
  /** Nothing if that timeframe lacks the line. */
  cellAt(timeframe: number, line: number): number | undefined;
}

const MOST_LINES = 40;
const MOST_EIGENTIMELINES = 4;
/** From −1 to 1, in tenths. */
const LETTERS = 'abcdefghijklmnopqrstu';
const NO_CELL = '.';

/** Nothing where the timeline has no cell. */
export function cellOf(letter: string): { readonly weight: number; readonly isGiven: boolean } | undefined {
  const at = LETTERS.indexOf(letter.toLowerCase());
  return at < 0 ? undefined : { weight: (at - 10) / 10, isGiven: LETTERS[at] !== letter };
}

function letterOf(weight: number): string {
  return LETTERS[10 + Math.round(10 * Math.max(-1, Math.min(1, weight)))] ?? NO_CELL;
}

export function pictureOfBasis(
  basis: Ccipca,
  sheet: Sheet,
  partial: Float64Array,
  { values }: Completion,
): BasisPicture {
  const { vectors, variances } = basis;
  const { names, timeframes } = sheet;
  const lines = names.slice(0, MOST_LINES);
  const grid = (letterAt: (cell: number) => string): string => {
    let letters = '';
    for (let line = 0; line < lines.length; line++) {
      for (let timeframe = 0; timeframe < timeframes.length; timeframe++) {
        const cell = sheet.cellAt(timeframe, line);
        letters += cell === undefined ? NO_CELL : letterAt(cell);
      }
    }
    return letters;
  };
  const total = variances.reduce((sum, variance) => sum + variance, basis.residue);
  // After a change they take a while to swap places.
  const leading = [...vectors.entries()].toSorted(([a], [b]) => variances[b]! - variances[a]!);
  const eigentimelines = leading.slice(0, MOST_EIGENTIMELINES).flatMap(([at, vector]) => {
    const highest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const percent = Math.round((100 * variances[at]!) / total);
    return highest > 0 ? [[grid((cell) => letterOf(vector[cell]! / highest)), percent] as const] : [];
  });
  return {
    learned: basis.count,
    components: vectors.length,
    weights: (vectors.length + 1) * basis.width,
    lines,
    linesLeftOut: names.length - lines.length,
    timeframes,
    completed: grid((cell) =>
      Number.isNaN(partial[cell]) ? letterOf(values[cell]!) : letterOf(partial[cell]!).toUpperCase(),
    ),
    eigentimelines,
  };
}
