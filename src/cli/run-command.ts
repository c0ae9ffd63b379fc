import type { Location } from '../engine/language/diagnostic.ts';
import { createRun } from '../engine/run/create-run.ts';
import type { Settings } from '../engine/settings/settings.ts';
import { MILLISECOND_US, printTimestamp } from '../engine/terms/time.ts';
import type { Site } from '../engine/terms/value.ts';
import { canonicalName } from '../host/target/file-loader.ts';
import type { TargetOptions } from '../host/target/resolve-target.ts';
import type { DumpRequest } from '../host/target/target.ts';
import type { RunEnding } from './drive-run.ts';
import { driveRun } from './drive-run.ts';
import type { DumpFiles } from './dumps.ts';
import { checkDumpFiles, chooseDumps, writeDump } from './dumps.ts';
import { ExitCode } from './exit-code.ts';
import { loadTarget } from './load-target.ts';
import type { Output } from './output.ts';
import { runListeners } from './run-listeners.ts';
import { asShown, printDiagnostic } from './show-diagnostics.ts';

export interface RunCommandOptions extends TargetOptions, DumpFiles {
  readonly for?: Partial<Settings>;
  readonly seed?: Partial<Settings>;
  readonly set?: Partial<Settings>;
  readonly json?: boolean;
}

const EXIT_CODES: Readonly<Record<RunEnding, ExitCode>> = {
  finished: ExitCode.fine,
  unread: ExitCode.fine,
  failed: ExitCode.faulty,
  interrupted: ExitCode.interrupted,
};

export async function runCommand(named: string, options: RunCommandOptions, output: Output): Promise<ExitCode> {
  const { target, program, diagnostics, sources } = loadTarget(named, options);
  for (const diagnostic of diagnostics) output.message(printDiagnostic(diagnostic));
  if (program === undefined) return ExitCode.faulty;

  const json = options.json === true;
  const chosen = chooseDumps(target.dumps, options);
  const dumps = json ? onlyToFiles(chosen, output) : chosen;
  checkDumpFiles(dumps, [canonicalName(named), ...sources]);

  const settings: Settings = { ...target.settings, ...options.set, ...options.seed, ...options.for };
  const seedStart: Location = { file: target.seed, line: 1, column: 1, endLine: 1, endColumn: 1 };
  const locate = (site: Site): Location => asShown(site === 0 ? seedStart : program.locate(site), named);
  const run = createRun(program, settings, {
    ...runListeners({ program, locate, json, output }),
    keepInvalidatedObjects: dumps.some((dump) => dump.keepInvalidatedObjects),
  });

  const ending = await driveRun(run, settings.run_time * MILLISECOND_US, output);
  if (ending === 'interrupted') output.message(`Interrupted at ${printTimestamp(run.nowUs)}.`);
  // After a failure or Ctrl-C the dump is what shows how far the run came.
  if (ending !== 'unread') for (const dump of dumps) await writeDump(run, dump, output);
  return EXIT_CODES[ending];
}

/** Every line on standard output must be JSON. */
function onlyToFiles(dumps: readonly DumpRequest[], output: Output): DumpRequest[] {
  for (const { file, only } of dumps) {
    if (file !== undefined) continue;
    const option = only === 'models' ? '--models' : '--dump';
    output.message(`warning: With --json the ${only ?? 'objects'} are not printed. Name a file with ${option}.`);
  }
  return dumps.filter(({ file }) => file !== undefined);
}
