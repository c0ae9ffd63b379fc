/** What recording costs a run, and how a reader does on a million events. `npm run bench:recording [-- KIND…]` */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { median } from 'simple-statistics';
import { seededRandom } from '../src/engine/run/random.ts';
import { startChildProcess } from '../src/host/runs/child-process.ts';
import type { OpenRecording, ReaderApi } from '../src/protocol/recordings.ts';
import { connect } from '../src/protocol/rpc.ts';
import { measure, RUN } from './measure.ts';
import { KINDS, type KindName } from './workloads/kinds.ts';
import { writeWorkload } from './workloads/write-workload.ts';

const FILE = 'run.mprun';
const ROUNDS = 3;
/** Seconds of `soak` that give over a million events. */
const LONG_SOAK = 3200;
const SEEKS = 100;

function secondsOf(folder: string, probes: readonly string[], ...more: string[]): number {
  const command = [...RUN, ...more] as const;
  const result = measure({ command, folder, probes, timeoutSeconds: 300 });
  if ('failure' in result) throw new Error(`The run in ${folder} failed: ${result.failure}.`);
  return result.seconds;
}

/** The two take turns, so that a change in the machine's load falls on both. Gives the recording. */
function printCost(root: string, kind: KindName, size: number, rounds: number): string {
  const folder = path.join(root, `${kind}-${size}`);
  const probes = writeWorkload(folder, kind, size, 1);
  const times = Array.from({ length: rounds }, () => ({
    plain: secondsOf(folder, probes),
    recorded: secondsOf(folder, probes, '--record', FILE),
  }));
  const [plain, recorded] = [median(times.map((each) => each.plain)), median(times.map((each) => each.recorded))];
  const file = path.join(folder, FILE);
  const figures = [plain, recorded, recorded / plain, statSync(file).size / 2 ** 20].map((each) => each.toFixed(2));
  console.log(`| ${kind} | ${size.toLocaleString('en')} | ${figures.join(' | ')} |`);
  return file;
}

async function msOf(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** That of this process's largest child, which is the reader. */
function readerMegabytes(): number {
  const lines = execFileSync('ps', ['-A', '-o', 'ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const children = lines.map((line) => line.trim().split(/\s+/).map(Number)).filter(([ppid]) => ppid === process.pid);
  return Math.round(Math.max(...children.map(([, kilobytes = 0]) => kilobytes)) / 1024);
}

async function printSeeks(reader: ReaderApi, { handle, endUs, endSeq }: OpenRecording): Promise<void> {
  const random = seededRandom(1);
  const [seq, atUs] = [(): number => Math.floor(random() * endSeq), (): number => Math.floor(random() * endUs)];
  const primary = await reader.queryRecording({ handle, ticket: 0, query: 'labelled', given: ['primary'] });
  const group: unknown = Reflect.get(Object(primary), 'id');
  const questions: Readonly<Record<string, () => unknown>> = {
    event: seq,
    introducing: seq,
    events: () => ({ fromUs: atUs(), kind: 'outcome' }),
    groups: atUs,
    views: () => ({ atUs: atUs(), group, order: 'newest', limit: 50 }),
    histogram: () => ({ atUs: atUs(), group, of: 'sln', bins: 20 }),
  };
  console.log('\n| Query at a random place | Median (ms) | Worst (ms) |\n| --- | --: | --: |');
  for (const [query, argument] of Object.entries(questions)) {
    const times: number[] = [];
    for (let ticket = 0; ticket < SEEKS; ticket++) {
      times.push(await msOf(() => reader.queryRecording({ handle, ticket, query, given: [argument()] })));
    }
    console.log(`| ${query} | ${median(times).toFixed(1)} | ${Math.max(...times).toFixed(1)} |`);
  }
}

async function printReading(file: string): Promise<void> {
  const child = startChildProcess();
  try {
    const reader = connect<ReaderApi, object>(child, {});
    const startMs = performance.now();
    let open = await reader.openRecording(file);
    while (open.progress < 1) open = await reader.readRecording(open.handle);
    const seconds = ((performance.now() - startMs) / 1000).toFixed(1);
    console.log(`\n${open.endSeq.toLocaleString('en')} events open in ${seconds} s, in ${readerMegabytes()} MB.`);
    await printSeeks(reader, open);
    console.log(`\nAfter these the reader holds ${readerMegabytes()} MB.`);
  } finally {
    child.kill();
  }
}

const chosen = process.argv.slice(2);
const isChosen = (name: string): boolean => chosen.length === 0 || chosen.includes(name);
const kinds = Object.keys(KINDS).filter((name): name is KindName => isChosen(name));
const root = mkdtempSync(path.join(os.tmpdir(), 'masterplan-bench-'));
try {
  console.log('| Kind | Size | Plain (s) | Recorded (s) | Ratio | File (MB) |\n| --- | --: | --: | --: | --: | --: |');
  for (const kind of kinds) printCost(root, kind, KINDS[kind].usual, ROUNDS);
  if (isChosen('million')) await printReading(printCost(root, 'soak', LONG_SOAK, 1));
} finally {
  rmSync(root, { recursive: true });
}
