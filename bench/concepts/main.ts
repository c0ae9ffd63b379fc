/** Runs the example of the faculty `concepts` on many seeds, and prints a Markdown table. */
import { Command } from 'commander';
import { range } from 'es-toolkit';
import { median } from 'simple-statistics';
import { positive } from '../options.ts';
import { printRow } from '../table.ts';
import { playHouse, type Score, type Variant } from './trial.ts';

const { seeds, first, each, ...variant } = new Command('npm run bench:concepts --')
  .option('--seeds <count>', 'how many', positive, 100)
  .option('--first <seed>', 'they count up from this', positive, 2001)
  .option('--settings <text>', 'more of the faculty’s, such as ["splitting" "off"]')
  .option('--noise <spread>', 'of sight, in place of the example’s', Number)
  .option('--for-ms <time>', 'end each run by then', positive)
  .option('--each', 'print every seed’s figures too')
  .parse()
  .opts<Variant & { seeds: number; first: number; each?: true }>();

const ROWS: Readonly<Record<string, (score: Score) => number>> = {
  'Sorted rightly, %': ({ accuracy }) => accuracy,
  'Prototypes, for four kinds': ({ prototypes }) => prototypes,
  'Error of the first throw, m': ({ firstError }) => firstError,
  'Error of the last five, m': ({ lastError }) => lastError,
  'Last five over the first': ({ lastError, firstError }) => lastError / firstError,
  Throws: ({ throws }) => throws,
  'Route over the shortest': ({ detour }) => detour,
  'Length of the run, s': ({ seconds }) => seconds,
  'Times real time': ({ speed }) => speed,
};

const shown = (values: readonly number[]): string[] => values.map((value) => String(Number(value.toPrecision(3))));

const scores: Score[] = [];
for (const seed of range(first, first + seeds)) {
  const score = await playHouse(seed, variant);
  scores.push(score);
  if (each) console.log(seed, score.isPassed, ...shown(Object.values(ROWS).map((figureOf) => figureOf(score))));
}

printRow(['Figure', 'Least', 'Median', 'Most']);
printRow(['-', '-:', '-:', '-:']);
for (const [name, figureOf] of Object.entries(ROWS)) {
  const values = scores.map(figureOf).filter(Number.isFinite);
  if (values.length > 0) printRow([name, ...shown([Math.min(...values), median(values), Math.max(...values)])]);
}
const failed = scores.filter(({ isPassed }) => !isPassed).map(({ seed }) => seed);
console.log(`\n${seeds - failed.length} of ${seeds} seeds pass. Those that fail: ${failed.join(', ') || 'none'}.`);
