/** Measures the faculty `timelines`, and prints Markdown tables. */
import { Command, Option } from 'commander';
import { range } from 'es-toolkit';
import { median } from 'simple-statistics';
import { Ccipca } from '../src/engine/faculties/timelines/ccipca.ts';
import { seededRandom } from '../src/engine/run/random.ts';
import { playSheepGames, without } from '../test/examples/sheep-games.ts';
import { positive } from './options.ts';
import { printRow } from './table.ts';

/** Of one of the example's timeframes: all lines, and those of the future. */
const [LINES, FUTURE_LINES] = [21, 17];
/** Those of both of Nexi's planners. */
const WEIGHTS = 2 * 21 * (2 * LINES + FUTURE_LINES);
const PRODUCTS_TIMED = 4_000_000;

function printHead(...heads: string[]): void {
  console.log();
  printRow(heads);
  printRow(heads.map(() => '-:'));
}

function spread(scores: number[]): string[] {
  return [Math.min(...scores), median(scores), Math.max(...scores)].map((score) => `${score.toFixed(1)}%`);
}

async function games(seeds: number[]): Promise<void> {
  const results = [];
  for (const seed of seeds) results.push({ seed, ...(await playSheepGames(seed)) });
  printHead('Robot', 'Least', 'Median', 'Most');
  for (const robot of ['nexi', 'solo'] as const) printRow([robot, ...spread(results.map((each) => each[robot]))]);
  const failed = results.filter(({ nexi, solo }) => nexi < 90 || solo >= 90).map(({ seed }) => seed);
  console.log(`\nSeeds that miss an expectation: ${failed.join(', ') || 'none'}.`);
}

/** The single planner, with its weights spent in other ways. */
async function rivals(seeds: number[]): Promise<void> {
  printHead('Past', 'Components', 'Memory', 'Least', 'Median', 'Most');
  for (const past of [1, 3, 8]) {
    const components = Math.ceil(WEIGHTS / ((past + 1) * LINES + FUTURE_LINES)) - 1;
    for (const memory of [30, 100, 1000]) {
      const settings = `["past" ${past}] ["memory" ${memory}] ["components" ${components}]`;
      const scores = [];
      for (const seed of seeds) {
        scores.push(
          (
            await playSheepGames(seed, without('nexi'), [
              /("only"[^]*?"drives".*)[^]*?\["components" \d+\]/,
              `$1 ${settings}`,
            ])
          ).solo,
        );
      }
      printRow([...[past, components, memory].map(String), ...spread(scores)]);
    }
  }
}

/** A step learns one timeline and completes another, of which half is unknown. */
function steps(): void {
  printHead('Observables', 'Components', 'µs a step', 'ns for each observable × component');
  const random = seededRandom(1);
  for (const [observables, components] of [
    [100, 8],
    [1000, 8],
    [10_000, 8],
    [1000, 32],
    [1000, 128],
  ] as const) {
    const basis = new Ccipca(observables, components, Infinity, () => {});
    const samples = range(2 * components).map(() => Float64Array.from(range(observables), random));
    const partial = Float64Array.from(range(observables), random).fill(NaN, observables / 2);
    for (const sample of samples) basis.learn(sample);
    const count = Math.ceil(PRODUCTS_TIMED / observables / components);
    const before = process.cpuUsage();
    for (let step = 0; step < count; step++) {
      basis.learn(samples[step % samples.length]!);
      basis.complete(partial);
    }
    const us = process.cpuUsage(before).user / count;
    printRow([
      String(observables),
      String(components),
      us.toFixed(0),
      ((1000 * us) / observables / components).toFixed(1),
    ]);
  }
}

const PARTS = { games, rivals, steps };
const { seeds, only } = new Command('npm run bench:timelines --')
  .option('--seeds <count>', 'from 1 up to this', positive, 3)
  .addOption(new Option('--only <parts...>', 'these tables').choices(Object.keys(PARTS)))
  .parse()
  .opts<{ seeds: number; only?: string[] }>();

for (const [name, part] of Object.entries(PARTS)) if (!only || only.includes(name)) await part(range(1, seeds + 1));
