/** Sets curiosity against random babbling. `npm run bench:curiosity -- hand 5` takes one world and five seeds. */
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { range } from 'es-toolkit';
import { median } from 'simple-statistics';
import { copyWith, Examiner, LESSONS, type Lesson, type Strategy } from './trial.ts';

const COMMAND = path.join(import.meta.dirname, '../../out/cli/masterplan.js');
/** A run that needs more, or goes quiet too soon, counts as this many. */
const MOST_COMMANDS = 500;
const [only = 'all', seeds = '20'] = process.argv.slice(2);

async function commandsToLearn(folder: string, { effects, options = [] }: Lesson, seed: number): Promise<number> {
  const args = [COMMAND, 'run', folder, '--json', '--seed', String(seed), '--for', '110s', ...options];
  const run = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const examiner = new Examiner(effects);
  for await (const line of createInterface(run.stdout)) {
    examiner.see(JSON.parse(line));
    if (examiner.passedAfter !== undefined || examiner.commands >= MOST_COMMANDS) break;
  }
  run.kill('SIGKILL');
  if (examiner.commands === 0) throw new Error(`${folder} gave no command.`);
  return examiner.passedAfter ?? MOST_COMMANDS;
}

async function countsOf(lesson: Lesson, strategy: Strategy): Promise<number[]> {
  const folder = mkdtempSync(path.join(tmpdir(), 'curiosity-'));
  copyWith(strategy, lesson, folder);
  const counts: number[] = [];
  for (const seed of range(1, Number(seeds) + 1)) counts.push(await commandsToLearn(folder, lesson, seed));
  rmSync(folder, { recursive: true });
  return counts;
}

function cell(counts: readonly number[]): string {
  const unfinished = counts.filter((count) => count === MOST_COMMANDS).length;
  const spread = `${Math.min(...counts)} to ${Math.max(...counts)}${unfinished > 0 ? `, ${unfinished} unfinished` : ''}`;
  return `${median([...counts])} (${spread})`;
}

console.log(`Commands until every effect is predicted: the median of ${seeds} seeds, and their range.\n`);
console.log('| World | Curious | Random | Share |\n| --- | --- | --- | --- |');
for (const [name, lesson] of Object.entries(LESSONS)) {
  if (only !== 'all' && only !== name) continue;
  const [curious, random] = [await countsOf(lesson, 'curious'), await countsOf(lesson, 'random')];
  console.log(
    `| ${name} | ${cell(curious)} | ${cell(random)} | ${Math.round((100 * median(curious)) / median(random))}% |`,
  );
}
