/** The projects that the features are timed on. Each comes in a small and a large size. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { range } from 'es-toolkit';
import packageJson from '../../package.json' with { type: 'json' };
import type { KindName } from '../workloads/kinds.ts';
import { writeWorkload } from '../workloads/write-workload.ts';

export const CLI = path.resolve(import.meta.dirname, '../..', packageJson.bin.masterplan);
export const SEED = 'seed.replicode';
export const RECORDING = 'run.mprun';
const HOME = '[[SYNC_ONCE now 0 forever root nil]]';
const FILES_PER_FOLDER = 50;

export interface Input {
  readonly unit: string;
  readonly sizes: readonly [small: number, large: number];
  readonly write: (folder: string, size: number, seed: number) => void;
}

function writeFiles(folder: string, files: Readonly<Record<string, readonly string[]>>): void {
  for (const [name, lines] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), `${lines.join('\n')}\n`);
  }
}

/** A workload as a project. Its seed has a space too many at its end, so that Format has something to change. */
function workload(kind: KindName): Input['write'] {
  return (folder, size, seed) => {
    writeWorkload(folder, kind, size, seed);
    const text = readFileSync(path.join(folder, SEED), 'utf8');
    const settings = { run_time: Number(/run_time=(\d+)/.exec(text)?.[1]) };
    const manifest = JSON.stringify({ seed: SEED, classes: 'classes.replicode', settings });
    writeFiles(folder, { 'masterplan.json': [manifest], [SEED]: [`${text.trimEnd()} `] });
  };
}

function recorded(folder: string, size: number, seed: number): void {
  workload('soak')(folder, size, seed);
  execFileSync(process.execPath, [CLI, 'run', '.', '--record', RECORDING], { cwd: folder });
}

/** A seed that loads every other file. Each has a thing and a fact about it. */
function manyFiles(folder: string, size: number): void {
  const names = range(size).map((i) => `parts${Math.floor(i / FILES_PER_FOLDER)}/part${i}.replicode`);
  const parts = names.map((name, i) => [name, [`thing${i}:(ent 1) ${HOME}`, `(mk.val thing${i} load ${i} 1)  |[]`]]);
  writeFiles(folder, {
    ...Object.fromEntries(parts),
    [SEED]: [`load:(ont 1) ${HOME}`, ...names.map((name) => `!load ${name}`)],
    'masterplan.json': [JSON.stringify({ seed: SEED })],
  });
}

/** Things that drift and are all sensed for ten frames, with an expectation for each. */
function manyThings(folder: string, size: number): void {
  const things = range(size).map((i) => `thing${i}`);
  writeFiles(folder, {
    [SEED]: [
      '!dfn (push : :)',
      `depth:(ont 1) ${HOME}`,
      ...things.flatMap((thing, i) => [`${thing}:(ent 1) ${HOME}`, `; expect (mk.val ${thing} depth ${i + 5})`]),
    ],
    'pond.world': [
      'state',
      ...things.map((thing, i) => `   ${thing}.depth ${i}`),
      'sense depth',
      'every frame\n   for Thing: in (all depth)\n      add Thing.depth 1',
      'on push [Thing: By:]\n   add Thing.depth By',
    ],
    'masterplan.json': [JSON.stringify({ seed: SEED, world: 'pond.world', settings: { run_time: 1000 } })],
  });
}

export const INPUTS = {
  lines: { unit: 'lines', sizes: [500, 50_000], write: workload('compile') },
  skills: { unit: 'skills', sizes: [20, 2000], write: workload('models') },
  files: { unit: 'files', sizes: [30, 3000], write: manyFiles },
  things: { unit: 'things', sizes: [20, 2000], write: manyThings },
  route: { unit: 'steps', sizes: [4, 80], write: workload('plan') },
  lessons: { unit: 'lessons', sizes: [4, 80], write: workload('learn') },
  recording: { unit: 's recorded', sizes: [3, 300], write: recorded },
} satisfies Record<string, Input>;

export type InputName = keyof typeof INPUTS;

/** The folder of an input, which is written when it is first asked for. No feature changes it. */
export function inputFolder(root: string, name: InputName, size: number, seed: number): string {
  const folder = path.join(root, `${name}${size}`);
  if (!existsSync(folder)) INPUTS[name].write(folder, size, seed);
  return folder;
}

/** The last name in the seed that starts with `stem`. A workload's names depend on its seed. */
export function lastNamed(folder: string, stem: string): string {
  const names = readFileSync(path.join(folder, SEED), 'utf8').match(new RegExp(`^${stem}\\w*(?=:)`, 'gm'));
  return names?.at(-1) ?? stem;
}
