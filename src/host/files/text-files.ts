import { createHash } from 'node:crypto';
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'pathe';
import { FILE_LIMITS, MEGABYTE } from '../../engine/settings/file-limits.ts';
import type { TextFile } from '../../protocol/contract.ts';
import type { Encoding } from '../../protocol/encodings.ts';
import { chosenEncoding } from './decoding.ts';
import { replaceUnlessChanged } from './replace-file.ts';
import type { Conversion } from './text-codec.ts';
import { decodeText, encodeText, formatOf } from './text-codec.ts';

export function fingerprint(content: Buffer | string): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 32);
}

/** For `catch`: a missing file is an answer, and any other fault stays one. */
export function nullIfMissing(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT') return null;
  throw error;
}

async function readBytes(path: string): Promise<Buffer | null> {
  const stats = await stat(path).catch(nullIfMissing);
  if (stats === null) return null;
  // A pipe or a device would never end.
  if (!stats.isFile()) throw new Error('it is not a regular file');
  if (stats.size > FILE_LIMITS.editedBytes) {
    throw new Error(`it is over the size limit of ${FILE_LIMITS.editedBytes / MEGABYTE} MB for editing`);
  }
  return readFile(path);
}

export async function readTextFile(
  path: string,
  encoding: Encoding | undefined = chosenEncoding(path),
): Promise<TextFile | null> {
  const bytes = await readBytes(path);
  if (bytes === null) return null;
  const format = formatOf(bytes, encoding);
  return { path, text: decodeText(bytes, format), version: fingerprint(bytes), format };
}

/** Replaces the file in one step. Gives its new version, or null if someone else has changed it since `version`. */
export async function saveTextFile(
  path: string,
  text: string,
  version: string | null,
  conversion: Conversion = { readAs: chosenEncoding(path) },
): Promise<string | null> {
  const previous = await readBytes(path);
  if (previous !== null && fingerprint(previous) !== version) return null;
  const bytes = encodeText(text, previous ?? Buffer.alloc(0), conversion);
  await mkdir(dirname(path), { recursive: true });
  const isUnchanged = async (): Promise<boolean> => {
    const now = await readBytes(path);
    return now === null || previous?.equals(now) === true;
  };
  return (await replaceUnlessChanged(path, bytes, isUnchanged)) ? fingerprint(bytes) : null;
}

export async function createTextFile(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, '', { flag: 'wx' });
}
