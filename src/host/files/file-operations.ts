/** Making and moving files and folders. Invariant: nothing that exists is replaced. Guarded by files.test.ts. */
import { lstat, mkdir, rename } from 'node:fs/promises';
import { basename, dirname } from 'pathe';
import type { Move } from '../../protocol/references.ts';
import { isWithin } from './access.ts';
import { nullIfMissing } from './text-files.ts';

export async function createFolder(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await mkdir(path);
}

export async function move({ from, to }: Move): Promise<void> {
  const [source, occupant] = await Promise.all([lstat(from), lstat(to).catch(nullIfMissing)]);
  // Where the disk ignores case, a file stands in the way of its own new spelling.
  const isRespelling = occupant?.ino === source.ino && from.toLowerCase() === to.toLowerCase();
  if (occupant !== null && !isRespelling) throw new Error(`${basename(to)} already exists`);
  if (isWithin(from, dirname(to))) throw new Error('a folder cannot go inside itself');
  await mkdir(dirname(to), { recursive: true });
  await rename(from, to);
}
