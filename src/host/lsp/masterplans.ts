/** Finds the Masterplan that a file belongs to, by the window's rules, and compiles it with the editor's unsaved text. */
import { dirname, isAbsolute, normalize } from 'pathe';
import { Analysis } from '../../engine/analysis/editor/analysis.ts';
import type { LintOptions } from '../../engine/analysis/lint/lint.ts';
import type { CompileRequest } from '../../engine/language/compile.ts';
import { BUNDLED_CLASSES } from '../../engine/language/library.ts';
import type { Loader } from '../../engine/language/loader.ts';
import { isWithin } from '../files/access.ts';
import { findFiles } from '../files/listing.ts';
import { describeTarget, findTargets } from '../project/targets.ts';
import { fileLoader } from '../target/file-loader.ts';
import { nearestClasses } from '../target/resolve-target.ts';

type Roots = Pick<CompileRequest, 'seed' | 'classes' | 'load'> & LintOptions;

export class Masterplans {
  /** The editor's workspace folders. */
  folders: readonly string[] = [];
  private readonly texts = new Map<string, string>();
  private readonly roots = new Map<string, Promise<Roots>>();
  private readonly analyses = new Map<string, Analysis>();
  private readonly loader: Loader = {
    resolve: (from, written) => normalize(fileLoader.resolve(from, written)),
    read: (file) => this.texts.get(file) ?? fileLoader.read(file),
  };

  get openFiles(): string[] {
    return [...this.texts.keys()];
  }

  /** Without a text, the file is closed and the disk counts again. */
  setText(file: string, text: string | undefined): void {
    if (text === undefined) this.texts.delete(file);
    else this.texts.set(file, text);
    this.analyses.clear();
  }

  /** Any file may now load another, or none. */
  diskChanged(): void {
    this.roots.clear();
    this.analyses.clear();
  }

  /** Gives a function, so that the caller compiles and asks in one turn, with no edit in between. */
  async of(file: string): Promise<() => Analysis> {
    if (!this.roots.has(file)) this.roots.set(file, this.findRoots(file));
    const roots = await this.roots.get(file)!;
    // An unsaved edit may have taken out the `!load` that made it part of that Masterplan.
    return () => this.analyse(this.analyse(roots).tree(file) ? roots : alone(file));
  }

  async filesAround(file: string): Promise<string[]> {
    if (!isAbsolute(file)) return [];
    return findFiles(this.folders.find((folder) => isWithin(folder, file)) ?? dirname(file), () => true);
  }

  private async findRoots(file: string): Promise<Roots> {
    for (const candidate of await findTargets(file, await this.filesAround(file))) {
      const { masterplan } = describeTarget(candidate);
      const roots = masterplan && { ...masterplan, classes: masterplan.classes ?? undefined };
      if (roots && this.analyse(roots).tree(file)) return roots;
    }
    return alone(file);
  }

  private analyse(roots: Roots): Analysis {
    const key = JSON.stringify(roots);
    if (!this.analyses.has(key)) this.analyses.set(key, new Analysis({ ...roots, loader: this.loader }, roots));
    return this.analyses.get(key)!;
  }
}

/** The file as its own seed, whether or not it is on disk yet. */
function alone(file: string): Roots {
  const classes = isAbsolute(file) ? nearestClasses(dirname(file)) : undefined;
  return { seed: file, classes: classes === undefined ? BUNDLED_CLASSES : normalize(classes) };
}
