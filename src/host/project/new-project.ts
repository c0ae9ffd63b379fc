import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'pathe';
import type { Template } from '../../protocol/templates.ts';
import { DEFAULT_TEMPLATE } from '../../protocol/templates.ts';
import { TEMPLATE_FILES } from './template-files.ts';

/** Writes nothing if `folder` already has any of the files. Gives their names. */
export async function createProject(folder: string, template: Template = DEFAULT_TEMPLATE): Promise<string[]> {
  const files = new Map(Object.entries(await TEMPLATE_FILES[template](basename(resolve(folder)))));
  await mkdir(folder, { recursive: true });
  // Some file systems take names that differ only in case for the same.
  const taken = (await readdir(folder)).find((name) => files.has(name.toLowerCase()));
  if (taken !== undefined) throw new Error(`the folder already holds ${taken}`);
  try {
    for (const [name, text] of files) await writeFile(join(folder, name), text, { flag: 'wx' });
  } catch (error) {
    // Half a project would stand in the way of the next try. If a name was taken meanwhile, the files are another's.
    const isTaken = error instanceof Error && 'code' in error && error.code === 'EEXIST';
    if (!isTaken) for (const name of files.keys()) await rm(join(folder, name), { force: true });
    throw error;
  }
  return [...files.keys()];
}
