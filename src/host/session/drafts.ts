/**
 * The copies of one window's unsaved text.
 *
 * Invariant: a copy is changed or dropped only by its keeper, the window that made it. Once that window is gone, the
 * next one to open the folder takes the copy over. Guarded by test/durability/two-windows.test.ts.
 */
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { uniqBy } from 'es-toolkit';
import { extname, join } from 'pathe';
import type { Draft, OpenedFolder } from '../../protocol/contract.ts';
import { isWithin, type Access } from '../files/access.ts';
import { defaultStateFolder } from '../state-paths.ts';
import { Presence } from './presence.ts';
import { Shelf } from './state-folder.ts';

interface Kept extends Draft {
  readonly keeper?: string;
  /** The one that was open. A file outside it, such as a shared classes file, comes back with it too. */
  readonly folder?: string | null;
  readonly keptAtMs?: number;
}

export class Drafts {
  private readonly shelf = new Shelf<Kept>(join(defaultStateFolder(), 'drafts'));
  private readonly presence = new Presence(join(defaultStateFolder(), 'windows'));
  private keeper: string = randomUUID();
  private folder: string | null = null;

  constructor(private readonly access: Access) {}

  async keep(draft: Draft): Promise<void> {
    const { keeper, folder } = this;
    const path = this.access.forReading(draft.path);
    this.presence.show(keeper);
    await this.shelf.put(`${keeper} ${path}`, { ...draft, path, keeper, folder, keptAtMs: Date.now() });
  }

  drop(path: string): Promise<void> {
    return this.shelf.remove(`${this.keeper} ${this.access.forReading(path)}`);
  }

  /** Goes on where an earlier connection of the same window left off. */
  resume(keeper: string, folder: string | null): void {
    this.presence.end();
    this.keeper = keeper;
    this.folder = folder;
  }

  /** Lets go of the copies made so far. */
  leave(): void {
    this.resume(randomUUID(), null);
  }

  close(): void {
    this.presence.close();
  }

  /** Where two windows left different texts of one file, the older comes back under a new name beside it. */
  async open(folder: string): Promise<OpenedFolder> {
    this.resume(randomUUID(), folder);
    const left = await this.leftIn(folder);
    const different = uniqBy(left, ([, { path, text }]) => `${path}\0${text}`).map(([, kept]) => kept);
    const taken = new Set(different.map(({ path }) => path));
    const drafts = different.map(({ path, text, version, format }, rank): Draft => {
      const isLatest = different.findIndex((other) => other.path === path) === rank;
      return isLatest ? { path, text, version, format } : { path: freeName(path, taken), text, version: null, format };
    });
    try {
      for (const draft of drafts) await this.keep(draft);
      for (const [key] of left) await this.shelf.remove(key);
    } catch {
      // On a full disk the text must still come back. Its old copies stay.
    }
    return { folder, keeper: this.keeper, drafts };
  }

  /** Latest first. */
  private async leftIn(folder: string): Promise<[string, Kept][]> {
    const entries = await this.shelf.entries();
    const present = this.presence.keepers();
    return entries
      .filter(([, kept]) => kept.folder === folder || isWithin(folder, kept.path))
      .filter(([, { path, keeper = '' }]) => !present.has(keeper) && this.access.mayRead(path))
      .toSorted(([, a], [, b]) => (b.keptAtMs ?? 0) - (a.keptAtMs ?? 0));
  }
}

/** It is added to `taken`. */
function freeName(path: string, taken: Set<string>): string {
  const extension = extname(path);
  for (let number = 1; ; number++) {
    const name = `${path.slice(0, path.length - extension.length)}-recovered-${number}${extension}`;
    if (taken.has(name) || existsSync(name)) continue;
    taken.add(name);
    return name;
  }
}
