/**
 * Which files a window may touch.
 *
 * Invariant: a path is judged, and then used, with its symbolic links resolved, so no link leads out of a granted
 * folder. Guarded by test/security/paths.test.ts.
 */
import { basename, dirname, join, normalize, relative, isAbsolute, resolve } from 'pathe';
import { existsSync, lstatSync } from 'node:fs';
import { sep } from 'node:path';
import { attempt } from 'es-toolkit';
import { EXAMPLES_FOLDER } from '../installation.ts';
import { canonicalName } from '../target/file-loader.ts';

/** Resolves the links in as much of `path` as exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  const parent = dirname(absolute);
  if (!existsSync(absolute) && parent !== absolute) return join(realPath(parent), basename(absolute));
  const real = canonicalName(absolute);
  // Paths here take it for a separator, and would then lead past links that were never looked at.
  if (sep === '/' && real.includes('\\')) throw new Error('it leads to a name with a backslash in it');
  return normalize(real);
}

export function isLink(path: string): boolean {
  return attempt(() => lstatSync(path))[1]?.isSymbolicLink() === true;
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
    if (this.bound === null) return true;
    const [, real] = attempt(() => realPath(path));
    return real !== null && (isWithin(this.bound, real) || isWithin(this.examples, real));
  }

  forReading(path: string): string {
    if (this.mayRead(path)) return realPath(path);
    throw new Error(`it is outside ${this.bound}, the folder being served`);
  }

  forWriting(path: string): string {
    const real = this.forReading(path);
    if (isWithin(this.examples, real)) throw new Error('the bundled examples are read-only');
    if (isLink(real)) throw new Error('it is a link that leads nowhere');
    return real;
  }

  /**
   * An open file goes by its real name. So a link here is a file that the window chose, such as that of the pins, and
   * a project must not be able to send that elsewhere.
   */
  forSaving(path: string): string {
    const real = this.forWriting(path);
    if (isLink(resolve(path)) && !isWithin(realPath(dirname(resolve(path))), real))
      throw new Error(`it is a link to ${real}, outside its folder`);
    return real;
  }

  /** To move a link is to move the link, not what it leads to. So only the folder that holds `path` is resolved. */
  forMoving(path: string): string {
    const absolute = resolve(path);
    return join(this.forWriting(dirname(absolute)), basename(absolute));
  }
}
