/** Kills the window, the host, the run or a promotion, round after round, and stops at the first loss. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { Kills, VICTIMS, type Round } from '../test/durability/kills.ts';
import { positive } from './options.ts';

const { rounds, from } = new Command('npm run bench:kills --')
  .option('--rounds <count>', 'how many kills', positive, 200)
  .option('--from <seed>', "the first round's seed", positive, 1)
  .parse()
  .opts<{ rounds: number; from: number }>();

const root = realpathSync(mkdtempSync(join(tmpdir(), 'masterplan-kills-')));
const kills = new Kills(root);
const done: Round[] = [];
try {
  while (done.length < rounds) done.push(await kills.round(from + done.length));
} catch (error) {
  console.error(`The round with seed ${from + done.length} failed. Its files are in ${root}.`);
  throw error;
} finally {
  await kills.end();
}
rmSync(root, { recursive: true, maxRetries: 5 });

console.log('Nothing was lost.\n\n| Killed | Rounds | In mid-write | With events recorded |\n| - | -: | -: | -: |');
for (const victim of VICTIMS) {
  const own = done.filter((round) => round.victim === victim);
  const counts = [own, own.filter(({ wasWriting }) => wasWriting), own.filter(({ hadEvents }) => hadEvents)];
  console.log(`| ${victim} | ${counts.map(({ length }) => length).join(' | ')} |`);
}
