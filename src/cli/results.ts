/** The files that a run leaves behind: its dump and its models. */
import { appendFileSync, closeSync, lstatSync, openSync } from 'node:fs';
import type { Program } from '../engine/language/program.ts';
import type { DumpOptions, Run } from '../engine/run/contract.ts';
import { objectionToOverwriting, objectionToReplacing } from '../engine/run/export-destination.ts';
import { checkReplaceable, replaceFile } from '../host/files/replace-file.ts';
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
  checkWritable(file);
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
    const found = checkReplaceable(name) ? readText(name) : '';
    const objection = isSource ? objectionToReplacing(program, name, found) : objectionToOverwriting(found);
    if (objection !== undefined) throw new Error(objection);
    return found;
  });
  return (run) => {
    const pieces = run.exportModels((source) => source === name, isSource ? text : undefined);
    const exported = [...pieces].join('');
    writing(file, () => replaceFile(name, [exported], { flush: true }));
  };
}

export async function print(pieces: Iterable<string>, output: Output): Promise<void> {
  for (const chunk of inChunks(pieces)) {
    output.print(chunk);
    await output.flush();
    if (output.isClosed) return;
  }
}

/** Finds a file that cannot be written before a run is spent on it. */
export function checkWritable(file: string): void {
  writing(file, () => (isPlainFile(file) ? checkReplaceable(file) : appendFileSync(file, '')));
}

/** A plain file keeps what it held unless all goes well. */
export function writeChunks(file: string, chunks: Iterable<string>): void {
  if (writing(file, () => isPlainFile(file))) checkWritable(file);
  try {
    (isPlainFile(file) ? replaceFile : writeThrough)(file, chunks);
  } catch (error) {
    // A fault in making the chunks, such as a damaged recording, is not this file's.
    throw error instanceof Error && 'syscall' in error ? cannotWrite(file, error) : error;
  }
}

/** A device, a pipe or a link, such as /dev/stdout, must not be replaced by a file. */
function isPlainFile(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false })?.isFile() ?? true;
}

function writeThrough(file: string, chunks: Iterable<string>): void {
  const descriptor = openSync(file, 'w');
  try {
    for (const chunk of chunks) appendFileSync(descriptor, chunk);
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
    throw cannotWrite(file, error);
  }
}

function cannotWrite(file: string, error: unknown): InputError {
  return new InputError(`Cannot write ${file}: ${reasonOf(error)}.`);
}
