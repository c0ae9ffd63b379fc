/** Finds the Masterplan that a file belongs to, from the same candidates as the window. */
import { existsSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'pathe';
import { compile, type CompileRequest } from '../engine/language/compile.ts';
import { listFolder } from '../host/files/listing.ts';
import { findTargets } from '../host/project/targets.ts';
import { InputError } from '../host/target/input-error.ts';
import { resolveTarget, type TargetOptions } from '../host/target/resolve-target.ts';
import type { Target } from '../host/target/target.ts';
import { MANIFEST_NAME } from '../protocol/contract.ts';

export interface Owner {
  readonly target: Target;
  readonly request: CompileRequest;
  /** Whether a masterplan.json describes it. */
  readonly isProject: boolean;
}

/** The first one that reads the file, which is given by its canonical name. */
export async function owningTarget(
  file: string,
  options: TargetOptions,
  loader: CompileRequest['loader'],
): Promise<Owner | undefined> {
  for (const candidate of await findTargets(normalize(file), await neighbours(dirname(file)))) {
    try {
      const target = resolveTarget(candidate, options);
      const request = { seed: target.seed, classes: target.classes, load: target.load, loader };
      const isProject = basename(candidate) === MANIFEST_NAME;
      if (target.seed === file || compile(request).files.includes(file)) return { target, request, isProject };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return undefined;
}

/** The manifests at and above a folder, outermost first, and then the files in it. */
async function neighbours(folder: string): Promise<string[]> {
  const folders = new Set([folder]);
  for (const each of folders) folders.add(dirname(each));
  const manifests = [...folders].map((each) => join(each, MANIFEST_NAME)).filter((path) => existsSync(path));
  const entries = await listFolder(folder, () => true).catch(() => []);
  return [...manifests.toReversed(), ...entries.map(({ path }) => path)];
}
