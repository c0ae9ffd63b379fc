/** The part of the host that reads and changes files. Every path passes through `Access` first. */
import { dirname } from 'pathe';
import type { HostApi } from '../../protocol/contract.ts';
import type { Encoding } from '../../protocol/encodings.ts';
import { ENCODING_TITLES } from '../../protocol/encodings.ts';
import { pathAfter } from '../../protocol/references.ts';
import type { Access } from '../files/access.ts';
import { createFolder, move } from '../files/file-operations.ts';
import type { FolderWatcher } from '../files/folder-watcher.ts';
import { listFolder } from '../files/listing.ts';
import { sweepCopies } from '../files/replace-file.ts';
import { createTextFile, readTextFile, saveTextFile } from '../files/text-files.ts';
import { Trash } from '../files/trash.ts';
import { encodingsFolder } from '../state-paths.ts';
import { Shelf } from './state-folder.ts';

type TextApi = Pick<HostApi, 'readFile' | 'reopenFile' | 'saveFile'>;
type TreeApi = Pick<
  HostApi,
  'listFolder' | 'createFile' | 'createFolder' | 'move' | 'delete' | 'listDeleted' | 'restore'
>;

/** For each folder that the window looks into. */
type Visit = (folder: string) => void;

export function fileApi(access: Access, watcher: FolderWatcher): TextApi & TreeApi {
  // By file, so that a file reads the same whether it is open or only loaded.
  const encodings = new Shelf<Encoding>(encodingsFolder());
  const seen = new Set<string>();
  const visit = (folder: string): void => {
    watcher.add(folder);
    if (!seen.has(folder)) sweepCopies(folder);
    seen.add(folder);
  };
  return { ...textApi(access, visit, encodings), ...treeApi(access, visit, encodings) };
}

function textApi(access: Access, visit: Visit, encodings: Shelf<Encoding>): TextApi {
  const choose = (path: string, encoding: Encoding): Promise<void> =>
    encoding === 'utf8' ? encodings.remove(path) : encodings.put(path, encoding);
  return {
    async readFile(named) {
      const path = access.forReading(named);
      const file = await readTextFile(path, await encodings.get(path));
      if (file !== null) visit(dirname(path));
      return file;
    },
    async reopenFile(named, encoding) {
      const file = await readTextFile(access.forReading(named), encoding);
      if (file === null) throw new Error('there is no such file');
      if (file.format.encoding !== encoding) throw new Error(`its bytes are not all ${ENCODING_TITLES[encoding]}`);
      await choose(file.path, encoding);
      return file;
    },
    async saveFile({ path: named, text, version, format }) {
      const path = access.forSaving(named);
      const readAs = await encodings.get(path);
      const saved = await saveTextFile(path, text, version, { readAs, format });
      if (saved !== null && format !== undefined && format.encoding !== readAs) await choose(path, format.encoding);
      return saved;
    },
  };
}

function treeApi(access: Access, visit: Visit, encodings: Shelf<Encoding>): TreeApi {
  return {
    async listFolder(named) {
      const folder = access.forReading(named);
      visit(folder);
      return listFolder(folder, (path) => access.mayRead(path));
    },
    async createFile(named) {
      const path = access.forWriting(named);
      await createTextFile(path);
      await encodings.remove(path);
    },
    createFolder: (path) => createFolder(access.forWriting(path)),
    async move(named) {
      const moved = { from: access.forMoving(named.from), to: access.forMoving(named.to) };
      await move(moved);
      for (const [path, encoding] of await encodings.entries()) {
        if (pathAfter(moved, path) === path) continue;
        await encodings.put(pathAfter(moved, path), encoding);
        await encodings.remove(path);
      }
      return moved;
    },
    delete: (project, path) => new Trash(access, project).put(path),
    listDeleted: (project) => new Trash(access, project).list(),
    restore: (project, id) => new Trash(access, project).restore(id),
  };
}
