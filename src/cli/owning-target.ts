/** Finds the Masterplan that a file belongs to, from the same candidates as the window. */
import { existsSync } from 'node:fs';
import { memoize } from 'es-toolkit';
import { basename, dirname, join, normalize } from 'pathe';
import QuickLRU from 'quick-lru';
import { compile, type Compilation, type CompileRequest } from '../engine/language/compile.ts';
import { listFolder } from '../host/files/listing.ts';
import { targetFinder } from '../host/project/targets.ts';
import { InputError } from '../host/target/input-error.ts';
import { resolveTarget, type TargetOptions } from '../host/target/resolve-target.ts';
import type { Target } from '../host/target/target.ts';
import { MANIFEST_NAME } from '../protocol/contract.ts';

export interface Compiled {
  readonly target: Target;
  readonly request: CompileRequest;
  readonly compilation: Compilation;
}

export interface Owner extends Compiled {
  readonly files: ReadonlySet<string>;
  /** Whether a masterplan.json describes it. */
  readonly isProject: boolean;
}

const KEPT_COMPILATIONS = 8;

/** However many files it is asked about, it reads each folder once, and compiles a Masterplan once for all its parts. */
export class Owners {
  private readonly finderFor = memoize(async (folder: string) => targetFinder(await neighbours(folder)));
  private readonly candidates = new QuickLRU<string, Owner | undefined>({ maxSize: KEPT_COMPILATIONS });

  constructor(
    private readonly options: TargetOptions,
    private readonly loader: CompileRequest['loader'],
  ) {}

  /** The first one that reads the file, which is given by its canonical name. */
  async of(file: string): Promise<Owner | undefined> {
    const findTargets = await this.finderFor(dirname(file));
    for (const candidate of await findTargets(normalize(file))) {
      if (!this.candidates.has(candidate)) this.candidates.set(candidate, this.ownerAt(candidate));
      const owner = this.candidates.get(candidate);
      if (owner?.target.seed === file || owner?.files.has(file)) return owner;
    }
    return undefined;
  }

  /** For when files have changed. */
  forget(): void {
    this.candidates.clear();
  }

  private ownerAt(candidate: string): Owner | undefined {
    try {
      const whole = compiled(resolveTarget(candidate, this.options), this.loader);
      return { ...whole, files: new Set(whole.compilation.files), isProject: basename(candidate) === MANIFEST_NAME };
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}

export function compiled(target: Target, loader: CompileRequest['loader']): Compiled {
  const request = { seed: target.seed, classes: target.classes, load: target.load, loader };
  return { target, request, compilation: compile(request) };
}

/** The manifests at and above a folder, outermost first, and then the files in it. */
async function neighbours(folder: string): Promise<string[]> {
  const folders = new Set([folder]);
  for (const each of folders) folders.add(dirname(each));
  const manifests = [...folders].map((each) => join(each, MANIFEST_NAME)).filter((path) => existsSync(path));
  const entries = await listFolder(folder, () => true).catch(() => []);
  return [...manifests.toReversed(), ...entries.map(({ path }) => path)];
}
