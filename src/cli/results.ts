/** The files that a run leaves behind: its dump and its models. */
import { accessSync, appendFileSync, closeSync, constants, existsSync, openSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Program } from '../engine/language/program.ts';
import type { DumpOptions, Run } from '../engine/run/contract.ts';
import { objectionToOverwriting, objectionToReplacing } from '../engine/run/export-destination.ts';
import { canonicalName, readText } from '../host/target/file-loader.ts';
import { InputError, reasonOf } from '../host/target/input-error.ts';
import type { DumpRequest, ModelsRequest } from '../host/target/target.ts';
import type { Output } from './output.ts';

/**
 * Making one finds a file that cannot be written before the run is spent. What the file holds stays until it is called.
 */
export type ResultWriter = (run: Run, options: DumpOptions) => Promise<void>;

export const CHUNK_LENGTH = 2 ** 16;

export function dumpWriter(request: DumpRequest, output: Output): ResultWriter {
  const { file } = request;
  if (file === undefined) return (run, options) => print(run.dump({ ...request, ...options }), output);
  writing(file, () => appendFileSync(file, ''));
  return async (run, options) => writeChunks(file, inChunks(run.dump({ ...request, ...options })));
}

type Compiled = { readonly program: Program; readonly sources: readonly string[] };

export function modelsWriter({ file, learnedOnly }: ModelsRequest, compiled: Compiled, output: Output): ResultWriter {
  if (file === undefined)
    return (run) =>
      print(
        run.exportModels(() => !learnedOnly),
        output,
      );
  const write = modelsFileWriter(file, compiled);
  return async (run) => write(run);
}

/** The file may be one of the `sources`, and the only record of earlier runs, so it is replaced in one step. */
export function modelsFileWriter(file: string, { program, sources }: Compiled): (run: Run) => void {
  const name = canonicalName(file);
  const isSource = sources.includes(name);
  const text = writing(file, () => {
    const found = replaceableText(name);
    const objection = isSource ? objectionToReplacing(program, name, found) : objectionToOverwriting(found);
    if (objection !== undefined) throw new Error(objection);
    return found;
  });
  return (run) => {
    const pieces = run.exportModels((source) => source === name, isSource ? text : undefined);
    const exported = [...pieces].join('');
    writing(file, () => writeFileAtomic.sync(name, exported));
  };
}

/** The replacement is a rename, which needs the folder, and which a read-only file would not stop. */
function replaceableText(file: string): string {
  accessSync(path.dirname(file), constants.W_OK);
  if (!existsSync(file)) return '';
  accessSync(file, constants.W_OK);
  return readText(file);
}

export async function print(pieces: Iterable<string>, output: Output): Promise<void> {
  for (const chunk of inChunks(pieces)) {
    output.print(chunk);
    await output.flush();
    if (output.isClosed) return;
  }
}

export function writeChunks(file: string, chunks: Iterable<string>): void {
  const descriptor = writing(file, () => openSync(file, 'w'));
  try {
    for (const chunk of chunks) writing(file, () => appendFileSync(descriptor, chunk));
  } finally {
    closeSync(descriptor);
  }
}

export function* inChunks(pieces: Iterable<string>): Iterable<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

export function writing<Result>(file: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new InputError(`Cannot write ${file}: ${reasonOf(error)}.`);
  }
}
