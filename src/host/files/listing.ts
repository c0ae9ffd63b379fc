import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'pathe';
import { isSourceFile } from '../../engine/language/file-kinds.ts';
import { WINDOW_LIMITS } from '../../engine/settings/window-limits.ts';
import type { Entry } from '../../protocol/contract.ts';
import { MANIFEST_NAME } from '../../protocol/contract.ts';
import { realPath } from './access.ts';

/** Someone will open their home folder. */
const MAX_SEARCHED_FOLDERS = WINDOW_LIMITS.searchedFolders;
const byName = new Intl.Collator('en', { numeric: true });

export function isHidden(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

export function isSettingsFile(path: string): boolean {
  return basename(path) === MANIFEST_NAME || /^settings.*\.xml$/i.test(basename(path));
}

/** Folders first. A link counts as what it leads to, and is left out if that may not be read. */
export async function listFolder(folder: string, mayRead: (path: string) => boolean): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const child of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, child.name);
    // In a path, a backslash would be taken for a separator.
    if (child.name.includes('\\')) continue;
    if (isHidden(child.name) || (child.isSymbolicLink() && !mayRead(path))) continue;
    const target = child.isSymbolicLink() ? await stat(path).catch(() => null) : child;
    if (target !== null) entries.push({ path, isFolder: target.isDirectory() });
  }
  return entries.toSorted((a, b) => Number(b.isFolder) - Number(a.isFolder) || byName.compare(a.path, b.path));
}

/** Breadth first, so the nearest files come first and a cut-off loses the farthest. */
export async function findFiles(root: string, mayRead: (path: string) => boolean): Promise<string[]> {
  const folders = new Set([root]);
  const files: string[] = [];
  for (const folder of folders) {
    for (const { path, isFolder } of await listFolder(folder, mayRead).catch(() => [])) {
      if (!isFolder && (isSourceFile(path) || isSettingsFile(path))) files.push(path);
      if (isFolder && folders.size < MAX_SEARCHED_FOLDERS) folders.add(realPath(path));
    }
  }
  return files;
}
