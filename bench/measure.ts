import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { median } from 'simple-statistics';
import packageJson from '../package.json' with { type: 'json' };

export const CLI = path.resolve(import.meta.dirname, '..', packageJson.bin.masterplan);
/** Runs the workload in the present folder. */
export const RUN = [process.execPath, CLI, 'run', 'settings.xml'] as const;

export type Measurement = { readonly seconds: number } | { readonly failure: string };

export interface Probe {
  readonly text: string;
  /** By the agent's clock. */
  readonly atMs: number;
}

export interface Trial {
  readonly command: readonly [string, ...string[]];
  readonly folder: string;
  /** Without them, it may print any. */
  readonly probes?: readonly string[];
  /** A file that it must leave in the folder. OpenAERA exits with 0 even if it never ran. */
  readonly writes?: string;
  readonly timeoutSeconds: number;
}

/** Times one whole process. A time counts only if the run printed each expected probe once, and no other. */
export function measure(trial: Trial): Measurement {
  const {
    command: [file, ...args],
    folder,
    timeoutSeconds,
  } = trial;
  const startMs = performance.now();
  const child = spawnSync(file, args, {
    cwd: folder,
    encoding: 'utf8',
    timeout: timeoutSeconds * 1000,
    killSignal: 'SIGKILL',
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - startMs) / 1000;
  if (child.error) return { failure: seconds >= timeoutSeconds ? `over ${timeoutSeconds} s` : child.error.message };
  return judge(child, trial, seconds);
}

/** The same, and tells `hear` of each probe as it is printed. That times a part of a run from outside. */
export async function watch(
  trial: Trial,
  hear: (probe: Probe, seconds: number, pid: number) => void,
): Promise<Measurement> {
  const {
    command: [file, ...args],
    folder,
    timeoutSeconds,
  } = trial;
  const startMs = performance.now();
  const elapsed = (): number => (performance.now() - startMs) / 1000;
  const timeout = timeoutSeconds * 1000;
  const child = spawn(file, args, { cwd: folder, timeout, killSignal: 'SIGKILL', stdio: ['ignore', 'pipe', 'ignore'] });
  let stdout = '';
  createInterface(child.stdout).on('line', (line) => {
    stdout += `${line}\n`;
    for (const probe of probesIn(line)) hear(probe, elapsed(), child.pid ?? 0);
  });
  await once(child, 'close');
  if (child.killed) return { failure: `over ${timeoutSeconds} s` };
  return judge({ signal: child.signalCode, status: child.exitCode, stdout }, trial, elapsed());
}

function judge(
  { signal, status, stdout }: { signal: string | null; status: number | null; stdout: string },
  { folder, probes, writes }: Trial,
  seconds: number,
): Measurement {
  if (signal) return { failure: `ended by ${signal}` };
  if (status !== 0) return { failure: `exit code ${status}` };
  if (writes !== undefined && !existsSync(path.join(folder, writes))) return { failure: `no ${writes}` };
  const isRight = probes === undefined || probesOf(stdout).join('\n') === probes.toSorted().join('\n');
  return isRight ? { seconds } : { failure: 'wrong probes' };
}

/** Trials take turns on each seed, so that a change in the machine's load falls on all. Gives a summary of each. */
export async function inTurns(
  seeds: readonly number[],
  trials: readonly ((seed: number) => Measurement | Promise<Measurement>)[],
): Promise<Measurement[]> {
  const columns = trials.map((trial) => ({ trial, runs: new Array<Measurement>() }));
  for (const seed of seeds) {
    for (const { trial, runs } of columns) if (!runs.some((run) => 'failure' in run)) runs.push(await trial(seed));
  }
  return columns.map(({ runs }) => summarise(runs));
}

function probesIn(consoleText: string): Probe[] {
  return [...consoleText.matchAll(/^(\d+)s:(\d+)ms:\d+us: (.*?)\s*$/gm)].map(([, seconds, ms, text = '']) => ({
    text,
    atMs: 1000 * Number(seconds) + Number(ms),
  }));
}

/** The texts of the probes, sorted. */
export function probesOf(consoleText: string): string[] {
  return probesIn(consoleText)
    .map(({ text }) => text)
    .toSorted();
}

/** The median time, unless any run failed. */
export function summarise(measurements: readonly Measurement[]): Measurement {
  const failed = measurements.find((measurement) => 'failure' in measurement);
  if (failed) return failed;
  return { seconds: median(measurements.flatMap((each) => ('seconds' in each ? [each.seconds] : []))) };
}
