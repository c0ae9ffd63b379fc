import path from 'node:path';
import { profileAsCsv, profileReport, profileTables, summaryLines } from '../engine/run/comparison/profile-report.ts';
import { Profiler } from '../engine/run/profile/profiler.ts';
import { InputError } from '../host/target/input-error.ts';
import { MANIFEST_NAME } from '../protocol/contract.ts';
import { ExitCode } from './exit-code.ts';
import { loadTarget, type CompiledTarget } from './load-target.ts';
import type { Output } from './output.ts';
import { printColumns, reportWriter, titleOf, type ReportOptions } from './profile-reports.ts';
import { studyOf, sweepCommand, type SweepOptions } from './profile-sweep.ts';
import { namesResults, runProgram, settingsOf, withoutResults, type RunCommandOptions } from './run-command.ts';
import { runListeners } from './run-listeners.ts';
import { printDiagnostic } from './show-diagnostics.ts';

export interface ProfileOptions extends RunCommandOptions, ReportOptions, SweepOptions {}

const ROWS_SHOWN = 10;
const FOR_MANY_RUNS = ['jobs', 'timeout', 'results', 'fresh', 'shard'] as const;

export async function profileCommand(named: string, options: ProfileOptions, output: Output): Promise<ExitCode> {
  const isMany = (options.compare ?? options.sweep ?? options.seeds) !== undefined;
  refuseMisfits(options, isMany);
  const loaded = loadTarget(named, options);
  const { program, diagnostics, target, sources } = loaded;
  for (const diagnostic of diagnostics) output.message(printDiagnostic(diagnostic));
  if (program === undefined) return ExitCode.faulty;
  const compiled = { ...loaded, named, program, target: withoutResults(target) };
  const { dump, models, runtimeOut, record } = options;
  const inUse = [named, path.join(named, MANIFEST_NAME), ...sources, dump, models, runtimeOut, record];
  if (!isMany) return profileOne(compiled, options, inUse, output);
  return sweepCommand(compiled, studyOf(settingsOf(target, options), options), options, inUse, output);
}

function refuseMisfits(options: ProfileOptions, isMany: boolean): void {
  const idle = isMany ? undefined : FOR_MANY_RUNS.find((name) => options[name] !== undefined);
  if (idle) throw new InputError(`--${idle} goes with --compare, --sweep or --seeds.`);
  if (options.level !== undefined && !options.compare) throw new InputError('--level goes with --compare.');
  if (isMany && namesResults(options))
    throw new InputError('--dump, --models, --runtime-out and --record are for a single run, and this makes many.');
  if (options.shard && (options.json ?? options.csv ?? options.html) !== undefined)
    throw new InputError('A shard has only some of the runs. Give --json, --csv and --html to masterplan merge.');
}

async function profileOne(
  compiled: CompiledTarget,
  options: ProfileOptions,
  inUse: readonly (string | undefined)[],
  output: Output,
): Promise<ExitCode> {
  const write = reportWriter(options, inUse, output);
  const profiler = new Profiler(() => performance.now());
  const { exitCode, run } = await runProgram(compiled, options, output, (listening) => ({
    onReport: runListeners({ ...listening, json: true }).onReport,
    onWork: profiler,
  }));
  const [profile, summary] = [profiler.profile(run), run.summary()];
  const title = titleOf(compiled.target);
  const settings = settingsOf(compiled.target, options);
  write({
    text: () =>
      [
        summaryLines(profile, summary, settings).join('\n'),
        ...profileTables(profile, ROWS_SHOWN).map((rows) => printColumns(rows).join('\n')),
      ].join('\n\n'),
    json: () => ({ title, settings, summary, profile }),
    csv: () => profileAsCsv(profile),
    html: () => profileReport(title, profile, summary, settings),
  });
  return exitCode;
}
