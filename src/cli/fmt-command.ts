import { existsSync, statSync } from 'node:fs';
import type { CompileRequest } from '../engine/language/compile.ts';
import { formatFile } from '../engine/language/format/format.ts';
import { startOfFile } from '../engine/language/sources.ts';
import { findFiles, isSource } from '../host/files/listing.ts';
import { readTextFile, saveTextFile } from '../host/files/text-files.ts';
import { canonicalName, checkInput, fileLoader } from '../host/target/file-loader.ts';
import { InputError, reasonOf } from '../host/target/input-error.ts';
import type { TargetOptions } from '../host/target/resolve-target.ts';
import { ExitCode } from './exit-code.ts';
import { forEachTarget } from './for-each-target.ts';
import type { Output } from './output.ts';
import { owningTarget } from './owning-target.ts';
import { asShown, diagnosticAsShown, printDiagnostic } from './show-diagnostics.ts';

export interface FmtOptions extends TargetOptions {
  readonly check?: boolean;
}

/** Prints the name of each file that it changes, or with `check` would change. */
export function fmtCommand(names: readonly string[], options: FmtOptions, output: Output): Promise<ExitCode> {
  if (options.classes !== undefined) checkInput(options.classes);
  return forEachTarget(names, output, async (named) =>
    forEachTarget(await filesOf(named), output, (file) => formatOnDisk(file, named, options, output)),
  );
}

async function filesOf(named: string): Promise<string[]> {
  if (!existsSync(named) || !statSync(named).isDirectory()) {
    const file = checkInput(named);
    if (isSource(named.toLowerCase())) return [file];
    throw new InputError(`${named} is not a .replicode file or a folder.`);
  }
  // Links are left out: they may lead to files that are not this folder's to rewrite.
  const files = (await findFiles(canonicalName(named), () => false)).filter(isSource);
  if (files.length === 0) throw new InputError(`${named} holds no .replicode file.`);
  return files.map(canonicalName);
}

async function formatOnDisk(file: string, named: string, options: FmtOptions, output: Output): Promise<ExitCode> {
  const shown = asShown(startOfFile(file), named).file;
  const fail = (reason: unknown): never => {
    throw new InputError(`Cannot format ${shown}: ${reasonOf(reason)}.`);
  };
  const { text, version } = (await readTextFile(file).catch(fail)) ?? fail(new Error('it is gone'));
  const result = formatFile(file, await contextOf(file, text, options));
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

/** The first Masterplan that reads the file. Failing that, the file is taken for a classes file. */
async function contextOf(file: string, text: string, options: TargetOptions): Promise<CompileRequest> {
  // This text, unlike the loader's own, keeps the bytes that are not UTF-8.
  const read = (name: string): string | undefined => (name === file ? text : fileLoader.read(name));
  const loader = { ...fileLoader, read };
  const owner = await owningTarget(file, options, loader);
  return owner?.request ?? { seed: file, classes: file, loader };
}
