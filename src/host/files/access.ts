/**
 * Which files a window may touch.
 *
 * Invariant: a path is judged, and then used, with its symbolic links resolved, so no link leads out of a granted
 * folder. Guarded by serve.test.ts.
 */
import { basename, dirname, join, normalize, relative, isAbsolute, resolve } from 'pathe';
import { existsSync } from 'node:fs';
import { EXAMPLES_FOLDER } from '../installation.ts';
import { canonicalName } from '../target/file-loader.ts';

/** Resolves the links in as much of `path` as exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  const parent = dirname(absolute);
  if (existsSync(absolute) || parent === absolute) return normalize(canonicalName(absolute));
  return join(realPath(parent), basename(absolute));
}

export function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps !== '..' && !steps.startsWith('../') && !isAbsolute(steps);
}

export class Access {
  private readonly examples = realPath(EXAMPLES_FOLDER);
  /** The desktop app has no such bound: there the user reaches what their account reaches. */
  readonly bound: string | null;

  constructor(bound: string | null) {
    this.bound = bound === null ? null : realPath(bound);
  }

  mayRead(path: string): boolean {
    const real = realPath(path);
    return this.bound === null || isWithin(this.bound, real) || isWithin(this.examples, real);
  }

  forReading(path: string): string {
    if (this.mayRead(path)) return realPath(path);
    throw new Error(`it is outside ${this.bound}, the folder being served`);
  }

  forWriting(path: string): string {
    const real = this.forReading(path);
    if (isWithin(this.examples, real)) throw new Error('the bundled examples are read-only');
    return real;
  }

  /** To move a link is to move the link, not what it leads to. So only the folder that holds `path` is resolved. */
  forMoving(path: string): string {
    const absolute = resolve(path);
    return join(this.forWriting(dirname(absolute)), basename(absolute));
  }
}
