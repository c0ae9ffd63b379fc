/**
 * What outlives a window: unsaved text, the layout, recent folders. It is kept here because a served window's own
 * storage is tied to a port, which changes from one start to the next.
 */
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'pathe';
import { replaceUnlessChanged, sweepCopies } from '../files/replace-file.ts';
import { fingerprint, nullIfMissing } from '../files/text-files.ts';

/** A map kept on disk with one file to a key, so that two windows never overwrite each other's entries. */
export class Shelf<Value> {
  /** Changes take effect in the order they were asked for: a draft dropped by a save must not come back. */
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly folder: string) {}

  put(key: string, value: Value): Promise<void> {
    return this.inTurn(async () => {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      await replaceUnlessChanged(this.fileOf(key), JSON.stringify([key, value]), async () => true);
    });
  }

  remove(key: string): Promise<void> {
    return this.inTurn(() => rm(this.fileOf(key), { force: true }));
  }

  /** An entry that cannot be read counts as absent. */
  async get(key: string): Promise<Value | undefined> {
    const entry = await this.inTurn(() => this.read(this.fileOf(key))).catch(() => undefined);
    return entry?.[1];
  }

  /** An entry that cannot be read is left where it is, and hides no other. */
  entries(): Promise<[string, Value][]> {
    return this.inTurn(async () => {
      sweepCopies(this.folder);
      const names = (await readdir(this.folder).catch(nullIfMissing)) ?? [];
      const files = names.filter((name) => name.endsWith('.json')).map((name) => join(this.folder, name));
      const results = await Promise.allSettled(files.map((file) => this.read(file)));
      return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
    });
  }

  private async read(file: string): Promise<[string, Value]> {
    return JSON.parse(await readFile(file, 'utf8'));
  }

  private fileOf(key: string): string {
    return join(this.folder, `${fingerprint(key)}.json`);
  }

  private inTurn<Result>(action: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(action, action);
    this.last = result;
    return result;
  }
}
