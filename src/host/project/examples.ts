import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'pathe';
import type { Example } from '../../protocol/contract.ts';
import { realPath } from '../files/access.ts';
import { EXAMPLES_FOLDER } from '../installation.ts';
import { resolveTarget } from '../target/resolve-target.ts';

export async function listExamples(): Promise<Example[]> {
  const children = await readdir(EXAMPLES_FOLDER, { withFileTypes: true });
  return children
    .filter((child) => child.isDirectory())
    .map(({ name }) => {
      const folder = realPath(join(EXAMPLES_FOLDER, name));
      const { title = name, description = '' } = resolveTarget(folder);
      return { folder, title, description };
    });
}

/** Copies to `NAME`, or `NAME-2` and so on, under `parent`. Nothing is overwritten. */
export async function copyExample(example: string, parent: string): Promise<string> {
  let copy = join(parent, basename(example));
  for (let number = 2; existsSync(copy); number++) copy = join(parent, `${basename(example)}-${number}`);
  await mkdir(parent, { recursive: true });
  await mkdir(copy);
  await copyContents(example, copy).catch(async (error: unknown) => {
    await rm(copy, { recursive: true });
    throw error;
  });
  return realPath(copy);
}

/** `fs.cp` would also copy the modes, and an installed example may be read-only. */
async function copyContents(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const child of await readdir(from, { withFileTypes: true })) {
    const [source, copy] = [join(from, child.name), join(to, child.name)];
    await (child.isDirectory() ? copyContents(source, copy) : writeFile(copy, await readFile(source)));
  }
}
