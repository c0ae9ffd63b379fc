/** `profile` with many runs, and `merge`. */
import { availableParallelism } from 'node:os';
import { counted, printable } from '../engine/language/wording.ts';
import type { Outcome, Outcomes } from '../engine/run/comparison/outcome.ts';
import { DEFAULT_LEVEL, DEFAULT_SEEDS, faultOfStudy, nameOfRun, planRuns } from '../engine/run/comparison/plan.ts';
import { runsOf, type Plan, type Study, type Sweep } from '../engine/run/comparison/plan.ts';
import { UNITS_MS } from '../engine/settings/duration.ts';
import type { Settings } from '../engine/settings/settings.ts';
import { fingerprintOfProduct, fingerprintOfSources, keptResultsFile } from '../host/profiling/fingerprints.ts';
import { mergeShards } from '../host/profiling/merge.ts';
import { makeRuns } from '../host/profiling/pool.ts';
import { isInShard, ResultsFile, type Header, type Shard } from '../host/profiling/results-file.ts';
import { startChildProcess } from '../host/runs/child-process.ts';
import { InputError } from '../host/target/input-error.ts';
import { ExitCode } from './exit-code.ts';
import type { CompiledTarget } from './load-target.ts';
import type { Output } from './output.ts';
import { comparisonForms, reportWriter, titleOf, type ReportOptions } from './profile-reports.ts';
import { sourcesOf } from './record-run.ts';

export interface SweepOptions {
  readonly compare?: boolean;
  readonly level?: number;
  readonly sweep?: readonly Sweep[];
  readonly seeds?: number;
  readonly jobs?: number;
  /** In ms. */
  readonly timeout?: number;
  readonly results?: string;
  readonly fresh?: boolean;
  readonly shard?: Shard;
}

const DEFAULT_TIMEOUT_MS = 10 * UNITS_MS.min;
/** More processes than this to a core only cost memory. */
const MOST_JOBS_TO_A_CORE = 4;
const WHOLE: Shard = { index: 1, count: 1 };
const NEEDING_TIME: ReadonlySet<string> = new Set(['capacity', 'meta_controller']);

export function studyOf(settings: Settings, options: SweepOptions): Study {
  const { compare, level = DEFAULT_LEVEL, sweep: sweeps = [] } = options;
  const { seeds = compare && !sweeps.some(({ name }) => name === 'seed') ? DEFAULT_SEEDS : 1 } = options;
  const study = { settings, sweeps, seeds, level: compare ? level : null };
  const fault = faultOfStudy(study);
  if (fault !== undefined) throw new InputError(fault);
  return study;
}

export async function sweepCommand(
  compiled: CompiledTarget,
  study: Study,
  options: SweepOptions & ReportOptions,
  inUse: readonly (string | undefined)[],
  output: Output,
): Promise<ExitCode> {
  const { shard } = options;
  const plan = planRuns(study);
  const [title, product, sources] = [titleOf(compiled.target), fingerprintOfProduct(), fingerprintOfSources(compiled)];
  const header: Header = { title, product, sources, plan, shard: shard ?? WHOLE };
  const file = options.results ?? (shard ? `shard-${shard.index}-of-${shard.count}.jsonl` : keptResultsFile(header));
  const write = reportWriter(options, [...inUse, file], output);
  const results = new ResultsFile(file, header);
  remarkOnClock(study, plan, output);

  const runs = runsOf(plan).filter((run) => isInShard(run, header.shard));
  const outcomes = await finishRuns(compiled, plan, runs, results, options, output);
  if (outcomes.size < runs.length) {
    const again = `The same command${options.fresh ? ' without --fresh' : ''} goes on from there.`;
    output.message(`Interrupted after ${outcomes.size} of ${counted(runs.length, 'run')}. ${again}`);
    return ExitCode.interrupted;
  }
  if (shard) output.message(`Shard ${shard.index}/${shard.count}: ${counted(runs.length, 'run')} in ${file}.`);
  else write(comparisonForms(title, plan, outcomes));
  return exitCodeOf(outcomes);
}

export function mergeCommand(files: readonly string[], options: ReportOptions, output: Output): ExitCode {
  const { header, outcomes } = mergeShards(files);
  const write = reportWriter(options, files, output);
  for (const [run, outcome] of outcomes) tellFailure(header.plan, run, outcome, output);
  write(comparisonForms(header.title, header.plan, outcomes));
  return exitCodeOf(outcomes);
}

function remarkOnClock({ settings, sweeps }: Study, plan: Plan, output: Output): void {
  if (sweeps.some(({ name }) => name === 'clock')) return;
  const { clock } = plan.settings;
  if (clock !== settings.clock) {
    output.message(
      `note: These runs use the budgeted clock, not the ${settings.clock} one, so that their load repeats.`,
    );
  }
  const idle = clock === 'instant' ? sweeps.find(({ name }) => NEEDING_TIME.has(name)) : undefined;
  if (idle) output.message(`warning: ${idle.name} does nothing on the instant clock. Add --clock budgeted.`);
}

/** Gives an outcome for each of `runs`, unless Ctrl-C is pressed. */
async function finishRuns(
  compiled: CompiledTarget,
  plan: Plan,
  runs: readonly number[],
  results: ResultsFile,
  { fresh, jobs = availableParallelism(), timeout = DEFAULT_TIMEOUT_MS }: SweepOptions,
  output: Output,
): Promise<Outcomes> {
  const outcomes = new Map<number, Outcome>();
  const take = (run: number, outcome: Outcome | undefined): void => {
    if (outcome === undefined) return;
    outcomes.set(run, outcome);
    tellFailure(plan, run, outcome, output);
  };
  if (!fresh) for (const run of runs) take(run, results.recall(run));
  const kept = outcomes.size;
  if (kept > 0) output.message(`note: ${kept} of ${counted(runs.length, 'run')} taken from ${results.file}.`);

  const startMs = performance.now();
  const showProgress = (): void =>
    output.status(describeProgress(outcomes.size, runs.length, (performance.now() - startMs) / (outcomes.size - kept)));
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  process.once('SIGINT', interrupt);
  try {
    showProgress();
    const waiting = runs.filter((run) => !outcomes.has(run));
    await makeRuns(plan, waiting, {
      sources: sourcesOf(compiled),
      startProcess: startChildProcess,
      jobs: Math.min(jobs, MOST_JOBS_TO_A_CORE * availableParallelism()),
      timeoutMs: timeout,
      signal: interruption.signal,
      onOutcome(run, outcome) {
        results.keep(run, outcome);
        take(run, outcome);
        showProgress();
      },
    });
    return outcomes;
  } finally {
    process.off('SIGINT', interrupt);
    output.eraseStatus();
  }
}

function describeProgress(done: number, all: number, msPerRun: number): string {
  const seconds = Math.ceil(((all - done) * msPerRun) / UNITS_MS.s);
  const left = seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `Run ${done} of ${all}${Number.isFinite(seconds) ? `, about ${left} left` : ''}. Ctrl-C stops.`;
}

function tellFailure(plan: Plan, run: number, outcome: Outcome, output: Output): void {
  if (outcome.status !== 'finished') output.message(printable(`error: ${nameOfRun(plan, run)}: ${outcome.reason}`));
}

function exitCodeOf(outcomes: Outcomes): ExitCode {
  return [...outcomes.values()].every(({ status }) => status === 'finished') ? ExitCode.fine : ExitCode.faulty;
}
