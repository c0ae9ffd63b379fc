import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { FILE_LIMITS, MEGABYTE } from '../../engine/settings/file-limits.ts';
import { decodeFile } from '../files/decoding.ts';
import { watchMemory } from '../heap-watch.ts';
import { InputError, reasonOf } from './input-error.ts';

/** One name for each file, however it was reached. A file that does not exist keeps its absolute path. */
export function canonicalName(file: string): string {
  return existsSync(file) ? realpathSync.native(file) : path.resolve(file);
}

/** A path as written in a source or settings file. Many were written on Windows, so `\` separates folders too. */
export function resolveWritten(folder: string, written: string): string {
  return canonicalName(path.resolve(folder, written.replaceAll('\\', '/')));
}

/** Checked before reading, since a pipe or a device would never end. Throws the reason. */
function checkRegular(file: string): void {
  const stats = statSync(file);
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  if (stats.size > FILE_LIMITS.fileBytes)
    throw new Error(`it is over the size limit of ${FILE_LIMITS.fileBytes / MEGABYTE} MB`);
}

export function readText(file: string): string {
  checkRegular(file);
  return decodeFile(file, readFileSync(file));
}

/** The compiler's view of the disk. `read` gives undefined for a missing file, and throws any other reason. */
export const fileLoader = {
  watchMemory,
  resolve: (from: string, written: string): string => resolveWritten(path.dirname(from), written),
  read(file: string): string | undefined {
    try {
      return existsSync(file) ? readText(file) : undefined;
    } catch (error) {
      throw new Error(reasonOf(error), { cause: error });
    }
  },
};

function onInput<Result>(file: string, action: (file: string) => Result): Result {
  try {
    return action(file);
  } catch (error) {
    throw new InputError(`Cannot read ${file}: ${reasonOf(error)}.`);
  }
}

/** The text of a file that the user named. */
export function readInput(file: string): string {
  return onInput(file, readText);
}

/** The canonical name of a file that the user named, once it is known to be readable. */
export function checkInput(file: string): string {
  onInput(file, (name) => {
    checkRegular(name);
    accessSync(name, constants.R_OK);
  });
  return canonicalName(file);
}
