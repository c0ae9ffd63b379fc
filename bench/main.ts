/** Times the workloads. docs/performance.md gives the method. */
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import packageJson from '../package.json' with { type: 'json' };
import type { Measurement, Trial } from './measure.ts';
import { measure, summarise } from './measure.ts';
import type { BenchOptions } from './options.ts';
import { readOptions, SIZES } from './options.ts';
import type { KindName } from './workloads/kinds.ts';
import { KINDS } from './workloads/kinds.ts';
import { writeWorkload } from './workloads/write-workload.ts';

interface Executive {
  readonly name: string;
  readonly command: Trial['command'];
  /** Copied beside the classes file. */
  readonly std?: string;
}

function executivesOf({ openaera, openaeraStd }: BenchOptions): Executive[] {
  const cli = path.resolve(import.meta.dirname, '..', packageJson.bin.masterplan);
  const ours: Executive = { name: 'masterplan', command: [process.execPath, cli, 'run', 'settings.xml'] };
  if (openaera === undefined) return [ours];
  return [ours, { name: 'OpenAERA', command: [openaera, 'settings.xml'], std: openaeraStd }];
}

/** The executives take turns on each seed, so that a change in the machine's load falls on both. */
function timeWorkload(kind: KindName, size: number, root: string, options: BenchOptions): Measurement[] {
  const columns = executivesOf(options).map((executive) => ({ ...executive, runs: new Array<Measurement>() }));
  for (let seed = 1; seed <= options.seeds; seed++) {
    for (const { name, command, std, runs } of columns) {
      if (runs.some((run) => 'failure' in run)) continue;
      const folder = path.join(root, name, `${kind}-${size}-${seed}`);
      const probes = writeWorkload(folder, kind, size, seed);
      if (std !== undefined) copyFileSync(std, path.join(folder, 'std.replicode'));
      runs.push(measure({ command, folder, probes, timeoutSeconds: options.timeout }));
    }
  }
  return columns.map(({ runs }) => summarise(runs));
}

function cellsOf(results: readonly Measurement[]): string[] {
  const cells = results.map((result) =>
    'seconds' in result ? result.seconds.toFixed(2) : `failed: ${result.failure}`,
  );
  const [ours, theirs] = results;
  if (ours === undefined || theirs === undefined) return cells;
  return [...cells, 'seconds' in ours && 'seconds' in theirs ? `${(theirs.seconds / ours.seconds).toFixed(1)}×` : ''];
}

function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

/** Returns whether all of our own runs were right. */
function printTable(root: string, options: BenchOptions): boolean {
  const times = executivesOf(options).map(({ name }) => `${name} (s)`);
  const heads = ['Kind', 'Size', ...times, ...(times.length > 1 ? ['Speed-up'] : [])];
  const machine = `${os.availableParallelism()} cores, ${os.cpus()[0]?.model}, ${os.type()}, Node ${process.version}`;
  console.log(`Wall time, median of ${options.seeds} seeds. ${machine}.\n`);
  printRow(heads);
  printRow(heads.map((_, column) => (column === 0 ? '---' : '--:')));
  let allRight = true;
  for (const kind of options.kinds) {
    for (const size of options.sizes.map((name) => SIZES[name](KINDS[kind]))) {
      const results = timeWorkload(kind, size, root, options);
      printRow([kind, size.toLocaleString('en'), ...cellsOf(results)]);
      allRight &&= results[0] !== undefined && 'seconds' in results[0];
    }
  }
  return allRight;
}

function main(): void {
  const options = readOptions();
  const root = options.keep ?? mkdtempSync(path.join(os.tmpdir(), 'masterplan-bench-'));
  try {
    process.exitCode = printTable(root, options) ? 0 : 1;
  } finally {
    if (options.keep === undefined) rmSync(root, { recursive: true });
  }
}

main();
