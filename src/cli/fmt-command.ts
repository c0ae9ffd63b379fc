import { existsSync, statSync } from 'node:fs';
import { isSourceFile } from '../engine/language/file-kinds.ts';
import { formatFile, formatFiles, type Formatted } from '../engine/language/format/format.ts';
import { startOfFile } from '../engine/language/sources.ts';
import { findFiles } from '../host/files/listing.ts';
import { readTextFile, saveTextFile } from '../host/files/text-files.ts';
import { canonicalName, checkInput, fileLoader } from '../host/target/file-loader.ts';
import { InputError, reasonOf } from '../host/target/input-error.ts';
import type { TargetOptions } from '../host/target/resolve-target.ts';
import { ExitCode } from './exit-code.ts';
import { forEachTarget } from './for-each-target.ts';
import type { Output } from './output.ts';
import { Owners } from './owning-target.ts';
import { asShown, diagnosticAsShown, printDiagnostic } from './show-diagnostics.ts';

export interface FmtOptions extends TargetOptions {
  readonly check?: boolean;
}

/** A file as it was read. `named` is the argument that led to it. */
interface Job {
  readonly file: string;
  readonly named: string;
  readonly shown: string;
  readonly text: string;
  readonly version: string;
  readonly fail: (reason: unknown) => never;
}

/** Prints the name of each file that it changes, or with `check` would change. */
export async function fmtCommand(names: readonly string[], options: FmtOptions, output: Output): Promise<ExitCode> {
  if (options.classes !== undefined) checkInput(options.classes);
  const jobs = new Map<string, Job>();
  const reading = await forEachTarget(names, output, async (named) =>
    forEachTarget(await filesOf(named), output, async (file) => {
      if (!jobs.has(file)) jobs.set(file, await jobFor(file, named));
      return ExitCode.fine;
    }),
  );
  const results = await formatAll(jobs, options);
  const writing = await forEachTarget([...jobs.keys()], output, (file) =>
    conclude(jobs.get(file)!, results.get(file)!, options, output),
  );
  return writing > reading ? writing : reading;
}

async function filesOf(named: string): Promise<string[]> {
  if (!existsSync(named) || !statSync(named).isDirectory()) {
    const file = checkInput(named);
    if (isSourceFile(named.toLowerCase())) return [file];
    throw new InputError(`${named} is not a .replicode file or a folder.`);
  }
  // Links are left out: they may lead to files that are not this folder's to rewrite.
  const files = (await findFiles(canonicalName(named), () => false)).filter(isSourceFile);
  if (files.length === 0) throw new InputError(`${named} holds no .replicode file.`);
  return files.map(canonicalName);
}

async function jobFor(file: string, named: string): Promise<Job> {
  const shown = asShown(startOfFile(file), named).file;
  const fail = (reason: unknown): never => {
    throw new InputError(`Cannot format ${shown}: ${reasonOf(reason)}.`);
  };
  const { text, version } = (await readTextFile(file).catch(fail)) ?? fail(new Error('it is gone'));
  return { file, named, shown, text, version, fail };
}

/** A file goes with the others of the first Masterplan that reads it. Failing that, it is taken for a classes file. */
async function formatAll(jobs: ReadonlyMap<string, Job>, options: TargetOptions): Promise<Map<string, Formatted>> {
  // These texts, unlike the loader's own, keep the bytes that are not UTF-8.
  const loader = { ...fileLoader, read: (name: string) => jobs.get(name)?.text ?? fileLoader.read(name) };
  const owners = new Owners(options, loader);
  const results = new Map<string, Formatted>();
  for (const file of jobs.keys()) {
    if (results.has(file)) continue;
    const owner = await owners.of(file);
    if (owner === undefined) {
      results.set(file, formatFile(file, { seed: file, classes: file, loader }));
      continue;
    }
    const parts = new Set([file]);
    for (const other of owner.files) {
      if (jobs.has(other) && !results.has(other) && (await owners.of(other)) === owner) parts.add(other);
    }
    for (const [part, result] of formatFiles([...parts], owner.request, owner.compilation)) results.set(part, result);
  }
  return results;
}

async function conclude(job: Job, result: Formatted, options: FmtOptions, output: Output): Promise<ExitCode> {
  const { file, named, shown, text, version, fail } = job;
  if ('refusal' in result) {
    output.message(printDiagnostic(diagnosticAsShown(result.refusal, named)));
    output.message(`${shown} was left as it is.`);
    return ExitCode.faulty;
  }
  if (result.text === text) return ExitCode.fine;
  if (!options.check && (await saveTextFile(file, result.text, version).catch(fail)) === null) {
    fail(new Error('it has changed meanwhile'));
  }
  output.print(`${shown}\n`);
  return options.check ? ExitCode.faulty : ExitCode.fine;
}
