import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { applyEdits } from '../engine/analysis/edits.ts';
import { printable } from '../engine/language/wording.ts';
import { loadParts } from '../engine/run/parts.ts';
import { ONE_RUN_ONLY } from '../engine/settings/connections.ts';
import { MILLISECOND_US } from '../engine/terms/time.ts';
import { readTextFile, saveTextFile } from '../host/files/text-files.ts';
import { EXAMPLES_FOLDER } from '../host/installation.ts';
import { calibrate } from '../host/profiling/calibration.ts';
import { canonicalName } from '../host/target/file-loader.ts';
import { InputError, reasonOf } from '../host/target/input-error.ts';
import type { TargetOptions } from '../host/target/resolve-target.ts';
import { MANIFEST_NAME } from '../protocol/contract.ts';
import { memberEdits, parseManifest } from '../protocol/member-edits.ts';
import { ExitCode } from './exit-code.ts';
import { loadTarget } from './load-target.ts';
import type { Output } from './output.ts';
import { printDiagnostic } from './show-diagnostics.ts';

export interface CalibrateOptions extends TargetOptions {
  /** In ms. */
  readonly time?: number;
  readonly write?: boolean;
  readonly json?: boolean;
}

const DEFAULT_TIME_MS = 3000;
/** Quartiles that are further apart than this factor tell of a busy machine. */
const STEADY = 1.5;
/** So does getting less than this share of a core, even at a steady speed. */
const UNHINDERED = 0.8;

export async function calibrateCommand(
  named: string | undefined,
  options: CalibrateOptions,
  output: Output,
): Promise<ExitCode> {
  const { program, target, diagnostics } = loadTarget(named ?? path.join(EXAMPLES_FOLDER, 'congestion'), options);
  const manifest = options.write ? manifestOf(named) : undefined;
  for (const diagnostic of diagnostics) output.message(printDiagnostic(diagnostic));
  if (program === undefined) return ExitCode.faulty;

  if (target.settings.io_device === 'tcp_io_device') throw new InputError(ONE_RUN_ONLY);
  await loadParts(program, target.settings);
  output.status('Measuring…');
  const [startMs, startCpu] = [performance.now(), process.cpuUsage()];
  const measured = calibrate(program, target.settings, options.time ?? DEFAULT_TIME_MS, () => performance.now());
  const { user, system } = process.cpuUsage(startCpu);
  const shareOfCore = (user + system) / MILLISECOND_US / (performance.now() - startMs);
  output.eraseStatus();
  if (measured === undefined) throw new InputError('This Masterplan does no work to measure. Name another, or none.');
  const { capacity, warm, low, high } = measured;
  output.print(options.json ? `${JSON.stringify(measured)}\n` : `capacity=${capacity}\n`);
  const what = printable(named ?? 'the congestion example');
  output.message(`A run of ${what} does ${capacity} units of work a second here, and ${warm} once the code is warm.`);
  if (high > STEADY * low || shareOfCore < UNHINDERED)
    output.message('warning: The machine was busy, or its speed varied much. Measure again when it is quiet.');
  if (manifest === undefined) return ExitCode.fine;

  await writeCapacity(manifest, capacity).catch((error: unknown) => {
    throw new InputError(`Cannot write ${manifest}: ${reasonOf(error)}.`);
  });
  const needsClock = target.settings.clock === 'instant' ? ' It takes effect on the budgeted clock.' : '';
  output.message(`Wrote it to ${manifest}.${needsClock}`);
  return ExitCode.fine;
}

function manifestOf(named: string | undefined): string {
  if (named !== undefined && existsSync(named) && statSync(named).isDirectory()) return path.join(named, MANIFEST_NAME);
  if (named !== undefined && path.extname(named).toLowerCase() === '.json') return named;
  throw new InputError(`--write needs a target that has a ${MANIFEST_NAME}.`);
}

async function writeCapacity(manifest: string, capacity: number): Promise<void> {
  const file = await readTextFile(canonicalName(manifest));
  const root = file && parseManifest(file.text);
  if (!file || !root) throw new Error('it has changed meanwhile');
  const edits = memberEdits(file.text, root, ['settings', 'capacity'], capacity);
  const version = await saveTextFile(file.path, applyEdits(file.text, edits), file.version);
  if (version === null) throw new Error('it has changed meanwhile');
}
