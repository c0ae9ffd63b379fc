/**
 * What the window deletes waits in a hidden folder of the project, so that deleting is one rename, stays inside the
 * served folder, and can be undone. `ID/NAME` is the thing itself, and `ID.json` says where it came from.
 */
import { mkdir, mkdtemp, readdir, readFile, rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, join, relative } from 'pathe';
import * as z from 'zod/mini';
import type { Deleted } from '../../protocol/contract.ts';
import type { Access } from './access.ts';
import { isWithin } from './access.ts';
import { move } from './file-operations.ts';
import { nullIfMissing } from './text-files.ts';

const TRASH_NAME = '.masterplan-trash';
/** The path counts from the project, which may itself be moved. */
const NOTE = z.object({ path: z.string(), deletedAtMs: z.number() });

export class Trash {
  private readonly project: string;

  constructor(
    private readonly access: Access,
    project: string,
  ) {
    this.project = access.forWriting(project);
  }

  async put(named: string): Promise<Deleted> {
    const path = this.inProject(named);
    await mkdir(this.at(''), { recursive: true });
    await writeFile(this.at('.gitignore'), '*\n');
    const id = basename(await mkdtemp(`${this.at('')}/`));
    const note = { path: relative(this.project, path), deletedAtMs: Date.now() };
    await writeFile(this.at(`${id}.json`), JSON.stringify(note));
    try {
      await move({ from: path, to: join(this.at(id), basename(path)) });
    } catch (error) {
      await this.forget(id);
      throw error;
    }
    return { ...note, id, path };
  }

  /** Latest first. A note that cannot be read hides no other. */
  async list(): Promise<Deleted[]> {
    const names = (await readdir(this.at('')).catch(nullIfMissing)) ?? [];
    const notes = names.filter((name) => name.endsWith('.json')).map((name) => this.read(basename(name, '.json')));
    return (await Promise.allSettled(notes))
      .flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []))
      .toSorted((a, b) => b.deletedAtMs - a.deletedAtMs);
  }

  async restore(id: string): Promise<void> {
    const { path } = await this.read(id);
    await move({ from: join(this.at(id), basename(path)), to: path });
    await this.forget(id);
  }

  private async read(id: string): Promise<Deleted> {
    const note = NOTE.parse(JSON.parse(await readFile(this.at(`${id}.json`), 'utf8')));
    return { ...note, id, path: this.inProject(join(this.project, note.path)) };
  }

  private async forget(id: string): Promise<void> {
    await rm(this.at(`${id}.json`));
    await rmdir(this.at(id));
  }

  private at(name: string): string {
    const path = this.access.forWriting(join(this.project, TRASH_NAME, basename(name)));
    if (!isWithin(join(this.project, TRASH_NAME), path)) throw new Error(`a link leads outside ${TRASH_NAME}`);
    return path;
  }

  private inProject(named: string): string {
    const path = this.access.forMoving(named);
    if (path === this.project || !isWithin(this.project, path)) throw new Error('it is not inside the open folder');
    return path;
  }
}
