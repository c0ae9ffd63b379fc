import type { Location } from '../engine/language/diagnostic.ts';
import type { Program } from '../engine/language/program.ts';
import { startOfFile } from '../engine/language/sources.ts';
import type { RunOptions } from '../engine/run/contract.ts';
import { createRun } from '../engine/run/create-run.ts';
import type { Settings } from '../engine/settings/settings.ts';
import { printTimestamp } from '../engine/terms/time.ts';
import type { Site } from '../engine/terms/value.ts';
import { canonicalName } from '../host/target/file-loader.ts';
import type { TargetOptions } from '../host/target/resolve-target.ts';
import type { Target } from '../host/target/target.ts';
import type { RunEnding } from './drive-run.ts';
import { driveRun } from './drive-run.ts';
import { ExitCode } from './exit-code.ts';
import { loadTarget, type LoadedTarget } from './load-target.ts';
import type { Output } from './output.ts';
import { dumpWriter, modelsWriter } from './results.ts';
import type { Listening } from './run-listeners.ts';
import { runListeners } from './run-listeners.ts';
import { asShown, printDiagnostic } from './show-diagnostics.ts';

export interface RunCommandOptions extends TargetOptions {
  readonly dump?: string;
  readonly models?: string;
  readonly for?: Partial<Settings>;
  readonly clock?: Partial<Settings>;
  readonly seed?: Partial<Settings>;
  readonly set?: Partial<Settings>;
  readonly json?: boolean;
  readonly record?: string;
  readonly recordBudget?: number;
}

interface Compiled {
  /** The target as the user named it. */
  readonly named: string;
  readonly target: Target;
  readonly program: Program;
  readonly sources: readonly string[];
  /** What a recording needs besides. */
  readonly texts?: Pick<LoadedTarget, 'trees' | 'links'>;
}

const EXIT_CODES: Readonly<Record<RunEnding, ExitCode>> = {
  finished: ExitCode.fine,
  unread: ExitCode.fine,
  failed: ExitCode.faulty,
  interrupted: ExitCode.interrupted,
};

export async function runCommand(named: string, options: RunCommandOptions, output: Output): Promise<ExitCode> {
  const { target, program, diagnostics, sources, trees, links } = loadTarget(named, options);
  for (const diagnostic of diagnostics) output.message(printDiagnostic(diagnostic));
  if (program === undefined) return ExitCode.faulty;
  return (await runProgram({ named, target, program, sources, texts: { trees, links } }, options, output, runListeners))
    .exitCode;
}

export function settingsOf(target: Target, options: RunCommandOptions): Settings {
  return { ...target.settings, ...options.set, ...options.seed, ...options.clock, ...options.for };
}

/** Runs to the end, and writes the results that the options or the target ask for. */
export async function runProgram(
  { named, target, program, sources, texts }: Compiled,
  options: RunCommandOptions,
  output: Output,
  listen: (listening: Listening) => RunOptions,
): Promise<{ exitCode: ExitCode; endUs: number }> {
  const json = options.json === true;
  const { dump, models } = chooseResults(target, options, output);
  const taken = [named, ...sources, models?.file ?? named, options.record ?? named].map(canonicalName);
  // The models go first: a dump may be long, and a fault in it must not cost what was learned.
  const writers = [
    models && modelsWriter(models, { program, sources }, output),
    dump && dumpWriter(dump, taken, output),
  ];

  const settings = settingsOf(target, options);
  const locate = (site: Site): Location => asShown(site === 0 ? startOfFile(target.seed) : program.locate(site), named);
  const runOptions = {
    ...listen({ program, locate, json, output }),
    keepInvalidatedObjects: dump?.keepInvalidatedObjects,
  };
  const { record, recordBudget } = options;
  const recorded =
    record === undefined || texts === undefined
      ? undefined
      : (await import('./record-run.ts')).recordRun(
          { target, program, ...texts },
          settings,
          runOptions,
          { record, recordBudget },
          output,
        );
  const run = recorded?.run ?? createRun(program, settings, runOptions);

  const ending = await driveRun(run, settings, output);
  recorded?.finish(ending);
  if (ending === 'interrupted') output.message(`Interrupted at ${printTimestamp(run.nowUs)}.`);
  // After a failure or Ctrl-C the results are what shows how far the run came.
  if (ending !== 'unread') for (const write of writers) await write?.(run);
  return { exitCode: EXIT_CODES[ending], endUs: run.nowUs };
}

/** A file named on the command line replaces the target's own request of that kind. */
function chooseResults(target: Target, options: RunCommandOptions, output: Output): Pick<Target, 'dump' | 'models'> {
  // Every line on standard output must be JSON.
  const isLeftOut = (request: { readonly file?: string } | undefined, what: string, option: string): boolean => {
    if (options.json !== true || request === undefined || request.file !== undefined) return false;
    output.message(`warning: With --json the ${what} are not printed. Name a file with ${option}.`);
    return true;
  };
  const dump = options.dump === undefined ? target.dump : { file: options.dump, keepInvalidatedObjects: true };
  const models = options.models === undefined ? target.models : { file: options.models, learnedOnly: true };
  return {
    dump: isLeftOut(dump, 'objects', '--dump') ? undefined : dump,
    models: isLeftOut(models, 'models', '--models') ? undefined : models,
  };
}
