/**
 * Replaces a file in one step: the new content goes to a hidden copy beside it, which then takes its name.
 *
 * Invariants: after a kill or a full disk the file is the old one or the new one, whole. Of writers that started from
 * the same content, in any processes, only one succeeds. Guarded by test/durability.
 */
import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { attempt, randomInt } from 'es-toolkit';
import { isRunning } from './processes.ts';

const COPY_NAME = /^\.(.+)\.(\d+)-\d+\.saving$/s;
/** Of a file's name, so that the copy's stays within what a disk allows. */
const LONGEST_STEM = 60;
const WRITE_BITS = 0o222;
const MOST_TRIES = 8;
const LONGEST_PAUSE_MS = 40;

/** With `flush`, the content also survives a power cut. */
export function replaceFile(path: string, chunks: Iterable<string>, { flush = false } = {}): void {
  const copy = new Copy(path);
  try {
    for (const chunk of chunks) fs.appendFileSync(copy.descriptor, chunk);
    if (flush) fs.fsyncSync(copy.descriptor);
    copy.commit();
  } finally {
    copy.discard();
  }
}

/**
 * False if `isUnchanged` says that someone else came first.
 *
 * There is no lock for a killed writer to leave behind. Each writer removes the others' copies before it looks at the
 * file. So a rival has either renamed already, which the look shows, or has nothing left to rename, and starts again.
 */
export async function replaceUnlessChanged(
  path: string,
  content: string | Uint8Array,
  isUnchanged: () => Promise<boolean>,
): Promise<boolean> {
  for (let tries = 1; ; tries++) {
    const copy = new Copy(path);
    try {
      await promisify(fs.writeFile)(copy.descriptor, content);
      await promisify(fs.fsync)(copy.descriptor);
      copy.oustRivals();
      if (!(await isUnchanged())) return false;
      copy.commit();
      return true;
    } catch (error) {
      if (!copy.isOusted) throw error;
      if (tries === MOST_TRIES) throw new Error('something else keeps writing it', { cause: error });
    } finally {
      copy.discard();
    }
    await setTimeout(randomInt(LONGEST_PAUSE_MS));
  }
}

/** A rename needs the folder, and a read-only file would not stop it. @throws the reason */
export function checkReplaceable(path: string): fs.Stats | undefined {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  // The system lets an administrator write any file, but the mark is meant for them too.
  if (stats !== undefined && (stats.mode & WRITE_BITS) === 0) throw new Error('it is read-only');
  if (stats !== undefined) fs.accessSync(path, fs.constants.W_OK);
  fs.accessSync(dirname(path), fs.constants.W_OK);
  return stats;
}

/** Removes the copies whose writers were killed. */
export function sweepCopies(folder: string): void {
  for (const { path, pid } of copiesIn(folder)) if (!isRunning(pid)) attempt(() => fs.unlinkSync(path));
}

function copiesIn(folder: string): { path: string; stem: string; pid: number }[] {
  return (attempt(() => fs.readdirSync(folder))[1] ?? []).flatMap((name) => {
    const [, stem, pid] = COPY_NAME.exec(name) ?? [];
    return stem === undefined ? [] : { path: join(folder, name), stem, pid: Number(pid) };
  });
}

class Copy {
  readonly descriptor: number;
  private readonly path: string;
  private readonly stem: string;
  private readonly replaced: fs.Stats | undefined;
  private isOpen = true;

  constructor(private readonly file: string) {
    this.replaced = checkReplaceable(file);
    sweepCopies(dirname(file));
    this.stem = Array.from(basename(file)).slice(0, LONGEST_STEM).join('');
    this.path = join(dirname(file), `.${this.stem}.${process.pid}-${randomInt(2 ** 32)}.saving`);
    this.descriptor = fs.openSync(this.path, 'wx', this.replaced?.mode);
  }

  get isOusted(): boolean {
    return !fs.existsSync(this.path);
  }

  oustRivals(): void {
    if (this.isOusted) return;
    for (const { path, stem } of copiesIn(dirname(this.file))) {
      if (stem === this.stem && path !== this.path) fs.rmSync(path, { force: true });
    }
  }

  commit(): void {
    const { replaced, descriptor } = this;
    // Not every user may give a file away, and not every disk has owners or modes.
    if (replaced !== undefined) {
      attempt(() => fs.fchownSync(descriptor, replaced.uid, replaced.gid));
      attempt(() => fs.fchmodSync(descriptor, replaced.mode));
    }
    this.close();
    fs.renameSync(this.path, this.file);
  }

  discard(): void {
    attempt(() => this.close());
    fs.rmSync(this.path, { force: true });
  }

  private close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    fs.closeSync(this.descriptor);
  }
}
