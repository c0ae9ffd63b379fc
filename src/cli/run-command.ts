import type { Location } from '../engine/language/diagnostic.ts';
import { startOfFile } from '../engine/language/sources.ts';
import type { Run, RunOptions } from '../engine/run/contract.ts';
import { createRun } from '../engine/run/create-run.ts';
import { loadParts } from '../engine/run/parts.ts';
import type { Settings } from '../engine/settings/settings.ts';
import { printTimestamp } from '../engine/terms/time.ts';
import type { Site } from '../engine/terms/value.ts';
import { hostDevice } from '../host/devices/hosted-device.ts';
import { watchMemory } from '../host/heap-watch.ts';
import { canonicalName } from '../host/target/file-loader.ts';
import { InputError } from '../host/target/input-error.ts';
import type { TargetOptions } from '../host/target/resolve-target.ts';
import type { Target } from '../host/target/target.ts';
import type { ConsentOptions } from './consent.ts';
import type { RunEnding } from './drive-run.ts';
import { driveRun } from './drive-run.ts';
import { ExitCode } from './exit-code.ts';
import { loadTarget, type CompiledTarget } from './load-target.ts';
import type { Output } from './output.ts';
import type { RecordOptions, StartedRun } from './record-run.ts';
import type { Listening } from './run-listeners.ts';
import { runListeners } from './run-listeners.ts';
import { asShown, printDiagnostic } from './show-diagnostics.ts';

export interface RunCommandOptions extends TargetOptions, ConsentOptions, Partial<RecordOptions> {
  readonly dump?: string;
  readonly models?: string;
  readonly runtimeOut?: string;
  readonly for?: Partial<Settings>;
  readonly clock?: Partial<Settings>;
  readonly seed?: Partial<Settings>;
  readonly set?: Partial<Settings>;
  readonly json?: boolean;
}

type Results = Pick<Target, 'dump' | 'models' | 'runtimeOut'>;

const EXIT_CODES: Readonly<Record<RunEnding, ExitCode>> = {
  finished: ExitCode.fine,
  unread: ExitCode.fine,
  failed: ExitCode.faulty,
  interrupted: ExitCode.interrupted,
};

const NOTHING_PRINTED =
  'The run has ended, and no probe or "print" of a world wrote anything. "masterplan explain" says whether anything failed.';

export async function runCommand(named: string, options: RunCommandOptions, output: Output): Promise<ExitCode> {
  const loaded = loadTarget(named, options);
  const { program, diagnostics } = loaded;
  for (const diagnostic of diagnostics) output.message(printDiagnostic(diagnostic));
  if (program === undefined) return ExitCode.faulty;
  const { exitCode } = await runProgram({ ...loaded, named, program }, options, output, runListeners);
  if (exitCode === ExitCode.fine && !namesResults(options)) output.ifSilent(NOTHING_PRINTED);
  return exitCode;
}

export function settingsOf(target: Target, options: RunCommandOptions): Settings {
  return { ...target.settings, ...options.set, ...options.seed, ...options.clock, ...options.for };
}

export function namesResults({ dump, models, runtimeOut, record }: RunCommandOptions): boolean {
  return (dump ?? models ?? runtimeOut ?? record) !== undefined;
}

/** What a settings.xml asks to have written belongs to its runs, not to a test or an explanation. */
export function withoutResults(target: Target): Target {
  return { ...target, dump: undefined, models: undefined, runtimeOut: undefined };
}

/** What has no place in the sources is put at the start of the seed. */
export function locator({ named, target, program }: CompiledTarget): (site: Site) => Location {
  return (site) => asShown(site === 0 ? startOfFile(target.seed) : program.locate(site), named);
}

/** Runs to the end, and writes the results that the options or the target ask for. */
export async function runProgram(
  compiled: CompiledTarget,
  options: RunCommandOptions,
  output: Output,
  listen: (listening: Listening) => RunOptions,
): Promise<{ exitCode: ExitCode; run: Run }> {
  const { named, target, program } = compiled;
  const { dump, models, runtimeOut } = chooseResults(target, options, output);
  refuseClashes([dump?.file, runtimeOut?.file], [named, ...compiled.sources, models?.file, options.record]);
  const settings = settingsOf(target, options);
  const untyped = [options.dump ? undefined : dump, options.runtimeOut ? undefined : runtimeOut];
  const files = untyped.flatMap((request) => request?.file ?? []);
  if (files.length > 0 || settings.io_device === 'tcp_io_device')
    await (await import('./consent.ts')).seekConsent(named, settings, files, options, output);
  // The models go first: a dump may be long, and a fault in it must not cost what was learned.
  const writers = [
    models && (await import('./results.ts')).modelsWriter(models, compiled, output),
    dump && (await import('./results.ts')).dumpWriter(dump, output),
  ];
  const tracing = runtimeOut && (await import('./runtime-out.ts')).runtimeOutWriter(runtimeOut, program, output);

  const listeners = listen({ program, locate: locator(compiled), json: options.json === true, output });
  const device = await hostDevice(settings);
  const runOptions = {
    ...listeners,
    watchMemory,
    keepInvalidatedObjects: dump?.keepInvalidatedObjects,
    outside: device?.outside,
  };
  const { run, finish } = await startRun(compiled, options, tracing?.trace.listening(runOptions) ?? runOptions, output);

  const ending = await driveRun(run, settings, output, device).finally(() => device?.close());
  const isRecorded = finish(ending);
  if (ending === 'interrupted') output.message(`Interrupted at ${printTimestamp(run.nowUs)}.`);
  // After a failure or Ctrl-C the results are what shows how far the run came.
  if (ending !== 'unread') for (const write of writers) await write?.(run, { details: tracing?.trace.details });
  tracing?.finish();
  if (isRecorded) return { exitCode: EXIT_CODES[ending], run };
  output.message(`error: The recording ${options.record} does not hold the whole run.`);
  return { exitCode: EXIT_CODES[ending] || ExitCode.usage, run };
}

async function startRun(
  compiled: CompiledTarget,
  options: RunCommandOptions,
  runOptions: RunOptions,
  output: Output,
): Promise<StartedRun> {
  const { record } = options;
  const settings = settingsOf(compiled.target, options);
  await loadParts(compiled.program, settings);
  if (record === undefined) return { run: createRun(compiled.program, settings, runOptions), finish: () => true };
  const { recordRun } = await import('./record-run.ts');
  return recordRun(compiled, settings, runOptions, { ...options, record }, output);
}

/** These `results` replace whatever is in their place, so none may be a file that the run has another use for. */
export function refuseClashes(results: readonly (string | undefined)[], others: readonly (string | undefined)[]): void {
  const taken = others.filter((file) => file !== undefined).map(canonicalName);
  for (const file of results.filter((each) => each !== undefined)) {
    if (taken.includes(canonicalName(file))) throw new InputError(`Cannot write ${file}: this run already uses it.`);
    taken.push(canonicalName(file));
  }
}

/** A file named on the command line replaces the target's own request of that kind. */
function chooseResults(target: Target, options: RunCommandOptions, output: Output): Results {
  // Every line on standard output must be JSON.
  const isLeftOut = (request: { readonly file?: string } | undefined, what: string, option: string): boolean => {
    if (options.json !== true || request === undefined || request.file !== undefined) return false;
    output.message(`warning: With --json the ${what} are not printed. Name a file with ${option}.`);
    return true;
  };
  const dump = options.dump === undefined ? target.dump : { file: options.dump, keepInvalidatedObjects: true };
  const models = options.models === undefined ? target.models : { file: options.models, learnedOnly: true };
  const runtimeOut = options.runtimeOut === undefined ? target.runtimeOut : { file: options.runtimeOut };
  return {
    dump: isLeftOut(dump, 'objects', '--dump') ? undefined : dump,
    models: isLeftOut(models, 'models', '--models') ? undefined : models,
    runtimeOut: isLeftOut(runtimeOut, 'lines of the trace', '--runtime-out') ? undefined : runtimeOut,
  };
}
