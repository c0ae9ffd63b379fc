import { appendFileSync, closeSync, openSync } from 'node:fs';
import type { Run } from '../engine/run/contract.ts';
import { canonicalName } from '../host/target/file-loader.ts';
import { InputError, reasonOf } from '../host/target/input-error.ts';
import type { DumpRequest } from '../host/target/target.ts';
import type { Output } from './output.ts';

export interface DumpFiles {
  readonly dump?: string;
  readonly models?: string;
}

const CHUNK_LENGTH = 2 ** 16;

/** A file named on the command line replaces the target's own request of that kind. */
export function chooseDumps(own: readonly DumpRequest[], { dump, models }: DumpFiles): DumpRequest[] {
  const chosen = own.filter(({ only }) => (only === 'models' ? models : dump) === undefined);
  if (dump !== undefined) chosen.push({ file: dump, keepInvalidatedObjects: true });
  if (models !== undefined) chosen.push({ file: models, only: 'models', keepInvalidatedObjects: false });
  return chosen;
}

/** Finds a file that cannot be written before the run is spent. What the files hold stays until the run has ended. */
export function checkDumpFiles(dumps: readonly DumpRequest[], inputs: readonly string[]): void {
  const taken = new Set(inputs);
  for (const { file } of dumps) {
    if (file === undefined) continue;
    if (taken.has(canonicalName(file))) throw new InputError(`Cannot write ${file}: this run already uses it.`);
    writing(file, () => appendFileSync(file, ''));
    taken.add(canonicalName(file));
  }
}

export async function writeDump(run: Run, request: DumpRequest, output: Output): Promise<void> {
  const { file } = request;
  const chunks = inChunks(run.dump(request));
  if (file !== undefined) return writeChunks(file, chunks);
  for (const chunk of chunks) {
    output.print(chunk);
    await output.flush();
    if (output.isClosed) return;
  }
}

function writeChunks(file: string, chunks: Iterable<string>): void {
  const descriptor = writing(file, () => openSync(file, 'w'));
  try {
    for (const chunk of chunks) writing(file, () => appendFileSync(descriptor, chunk));
  } finally {
    closeSync(descriptor);
  }
}

function* inChunks(pieces: Iterable<string>): Iterable<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

function writing<Result>(file: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new InputError(`Cannot write ${file}: ${reasonOf(error)}.`);
  }
}
