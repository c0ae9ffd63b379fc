import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'pathe';
import seedText from '../../../resources/starter/agent.replicode?raw';
import classesText from '../../../resources/starter/classes.replicode?raw';
import { NEW_PROJECT_SETTINGS } from '../../engine/settings/settings.ts';
import { MANIFEST_NAME } from '../target/read-manifest.ts';

const SEED = 'agent.replicode';
const CLASSES = 'classes.replicode';
const RUN_TIME_MS = 700;

/** Writes nothing if `folder` already has any of the files. Gives their names. */
export async function createProject(folder: string): Promise<string[]> {
  const manifest = {
    title: basename(resolve(folder)),
    seed: SEED,
    classes: CLASSES,
    load: [],
    settings: { run_time: RUN_TIME_MS, ...NEW_PROJECT_SETTINGS },
  };
  const files = new Map([
    [MANIFEST_NAME, `${JSON.stringify(manifest, null, 2)}\n`],
    [SEED, seedText],
    [CLASSES, classesText],
  ]);
  await mkdir(folder, { recursive: true });
  // Some file systems take names that differ only in case for the same.
  const taken = (await readdir(folder)).find((name) => files.has(name.toLowerCase()));
  if (taken !== undefined) throw new Error(`the folder already holds ${taken}`);
  for (const [name, text] of files) await writeFile(join(folder, name), text, { flag: 'wx' });
  return [...files.keys()];
}
