/** Plays the Pong example over many seeds, in its variants and controls, and prints a Markdown table. */
import { Command, Option } from 'commander';
import { median } from 'simple-statistics';
import { CONTROLS, playPong, scoreOf, VARIANTS } from '../test/examples/pong-match.ts';
import { positive } from './options.ts';

const WORLDS = { ...VARIANTS, ...CONTROLS };

const { seeds, only } = new Command('npm run bench:pong --')
  .option('--seeds <count>', 'from 1 up to this', positive, 5)
  .addOption(new Option('--only <names...>', 'these rows').choices(Object.keys(WORLDS)))
  .parse()
  .opts<{ seeds: number; only?: string[] }>();

console.log('| World | Seeds | Least | Median | Most | Seed of the least |\n| - | -: | -: | -: | -: | -: |');
for (const [name, variant] of Object.entries(WORLDS)) {
  if (only && !only.includes(name)) continue;
  const scores: number[] = [];
  for (let seed = 1; seed <= seeds; seed++) scores.push(scoreOf(await playPong(seed, variant)));
  const least = Math.min(...scores);
  const cells = [name, seeds, least, median(scores), Math.max(...scores), scores.indexOf(least) + 1];
  console.log(`| ${cells.join(' | ')} |`);
}
