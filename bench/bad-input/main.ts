/**
 * Holds the built command to docs/limits.md, with its heap capped: past a limit it refuses quickly, and at ten times
 * the usual size it takes about ten times the time and memory. Arguments pick cases and commands by name.
 */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CLI } from '../measure.ts';
import { EXCESSES } from './excesses.ts';
import { seed, SHAPES, type Files } from './shapes.ts';

const HEAP_MEGABYTES = 512;
const SLOWEST_REFUSAL_SECONDS = 8;
const MOST_GROWTH = 20;
/** Smaller costs are lost in the noise of starting. */
const LEAST = { seconds: 0.05, megabytes: 10 };
const REPORT_USAGE = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())))`;

interface Outcome {
  readonly seconds: number;
  readonly megabytes: number;
  readonly text: string;
  readonly hasCrashed: boolean;
}

function perform(command: string, files: Files): Outcome {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'masterplan-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
  const target = command === 'fmt' ? '.' : Object.keys(files)[0]!;
  const { output, stdout, stderr } = spawnSync(
    process.execPath,
    [`--max-old-space-size=${HEAP_MEGABYTES}`, '--import', REPORT_USAGE, CLI, command, target],
    {
      cwd: folder,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      timeout: 60_000,
      killSignal: 'SIGKILL',
      maxBuffer: 2 ** 28,
    },
  );
  rmSync(folder, { recursive: true });
  const usage: NodeJS.ResourceUsage | null = JSON.parse(output[3] || 'null');
  return {
    seconds: usage ? (usage.userCPUTime + usage.systemCPUTime) / 1e6 : Infinity,
    megabytes: usage ? usage.maxRSS / 1024 : Infinity,
    text: stderr + stdout,
    hasCrashed: usage === null || /^\s+at .*:\d+:\d+\)?$/m.test(stderr),
  };
}

function report(name: string, outcome: Outcome, isFine: boolean, remark: string): void {
  const cost = `${outcome.seconds.toFixed(2)} s ${outcome.megabytes.toFixed(0).padStart(4)} MB`;
  const crash = outcome.hasCrashed ? (/^.*(Error|ERROR):.*/m.exec(outcome.text)?.[0] ?? 'did not end') : undefined;
  console.log(`${isFine && !crash ? 'ok  ' : 'FAIL'} ${name.padEnd(26)} ${cost}  ${(crash ?? remark).slice(0, 170)}`);
  if (!isFine || crash) process.exitCode = 1;
}

const asked = process.argv.slice(2);
function chosen<Entry>(table: Readonly<Record<string, Entry>>, among: object = table): [string, Entry][] {
  const isAll = !asked.some((name) => name in among);
  return Object.entries(table).filter(([name]) => isAll || asked.includes(name));
}
const CASES = { ...SHAPES, ...EXCESSES, shapes: SHAPES, limits: EXCESSES };
const COMMANDS = ['run', 'lint', 'fmt', 'graph', 'test'];
const commands = asked.some((name) => COMMANDS.includes(name))
  ? COMMANDS.filter((name) => asked.includes(name))
  : COMMANDS;

for (const [name, { files, says }] of asked.includes('limits') ? Object.entries(EXCESSES) : chosen(EXCESSES, CASES)) {
  const outcome = perform(name.startsWith('expectation') ? 'test' : 'run', files());
  const line = outcome.text.split('\n').find((each) => says.test(each));
  report(
    name,
    outcome,
    line !== undefined && outcome.seconds < SLOWEST_REFUSAL_SECONDS,
    line ?? outcome.text.split('\n')[0]!,
  );
}

for (const command of commands) {
  const idle = perform(command, seed(''));
  for (const [name, { usual, files }] of asked.includes('shapes') ? Object.entries(SHAPES) : chosen(SHAPES, CASES)) {
    const [small, large] = [perform(command, files(usual)), perform(command, files(10 * usual))];
    const [time, memory] = (['seconds', 'megabytes'] as const).map(
      (cost) => (large[cost] - idle[cost]) / Math.max(small[cost] - idle[cost], LEAST[cost]),
    );
    const isFine = time! < MOST_GROWTH && memory! < MOST_GROWTH;
    report(`${command} ${name}`, large, isFine, `time ×${time!.toFixed(0)}, memory ×${memory!.toFixed(0)}`);
  }
}
