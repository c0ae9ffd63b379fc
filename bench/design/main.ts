/** Plays the design example for many seeds, against arbitrary selection. */
import { Command } from 'commander';
import { meanBy, range, sumBy } from 'es-toolkit';
import { median } from 'simple-statistics';
import { positive } from '../options.ts';
import { playWorkshop, type Round, type Score } from './trial.ts';

const { first, seeds, layouts, twin, noise } = new Command('npm run bench:design --')
  .option('--first <seed>', 'the seed to begin with', positive, 1001)
  .option('--seeds <count>', 'how many', positive, 10)
  .option('--layouts <count>', 'for each seed', positive, 20)
  .option('--twin <actions>', 'the most that arbitrary selection gets for a layout; 0 leaves it out', Number, 30)
  .option('--noise <metres>', 'in what is seen', Number, 0)
  .parse()
  .opts<Record<'first' | 'seeds' | 'layouts' | 'twin' | 'noise', number>>();

const solved = (rounds: readonly Round[]): number => rounds.filter(({ isSolved }) => isSolved).length;
const actionsIn = (rounds: readonly Round[]): number => sumBy(rounds, ({ actions }) => actions);
const spread = (values: number[]): string => `${median(values)} (${Math.min(...values)} to ${Math.max(...values)})`;

function passes({ designer, twin: arbitrary }: Score): boolean {
  return solved(designer) >= 0.9 * layouts && (twin === 0 || 2 * actionsIn(designer) <= actionsIn(arbitrary));
}

console.log(
  '| Seed | Solved | Actions | Twin: launches | Twin: actions | Times real time |\n| -: | -: | -: | -: | -: | -: |',
);
const scores: Score[] = [];
for (const seed of range(first, first + seeds)) {
  const start = process.cpuUsage();
  const score = await playWorkshop(seed, { layouts, twinPatience: twin, noise });
  const { user, system } = process.cpuUsage(start);
  const speed = sumBy([...score.designer, ...score.twin], ({ seconds }) => seconds) / ((user + system) / 1e6);
  const cells = [score.designer, score.twin].flatMap((rounds) => [solved(rounds), actionsIn(rounds)]);
  console.log(`| ${[seed, ...cells, Math.round(speed)].join(' | ')} |`);
  scores.push(score);
}

console.log(
  `\n${scores.filter(passes).length} of ${seeds} seeds pass.\n\n| Layouts | Solved | Median actions | Mean |\n| - | -: | -: | -: |`,
);
const rows = {
  'The first of a seed': scores.flatMap(({ designer }) => designer.slice(0, 1)),
  'The later ones': scores.flatMap(({ designer }) => designer.slice(1)),
  'All, by the twin': scores.flatMap((score) => score.twin),
};
for (const [name, rounds] of Object.entries(rows).filter(([, { length }]) => length > 0)) {
  const mean = meanBy(rounds, ({ actions }) => actions).toFixed(1);
  console.log(
    `| ${name} | ${solved(rounds)} of ${rounds.length} | ${spread(rounds.map(({ actions }) => actions))} | ${mean} |`,
  );
}
if (!scores.every(passes)) process.exitCode = 1;
