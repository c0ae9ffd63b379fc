/** The file tree. A folder is listed only while it is expanded. */
import { dirname } from 'pathe';
import { create } from 'zustand';
import type { Entry } from '../../protocol/contract.ts';
import type { Move } from '../../protocol/references.ts';
import { pathAfter } from '../../protocol/references.ts';
import { host } from '../connection/host.ts';
import { restoreFocus } from '../dialogs/dialogs.ts';
import { claimFocus, focusOn, type Claim } from '../shell/focus.ts';
import { attempt } from '../shell/notices.ts';
import { useWorkspace } from '../workspace/workspace.ts';

type Listings = ReadonlyMap<string, readonly Entry[]>;

export interface TreeRow extends Entry {
  readonly level: number;
  readonly isExpanded: boolean;
}

interface Tree {
  readonly listings: Listings;
  /** The row that the file commands act on: the last to have had the focus, here or in the editor, or to have been opened. */
  readonly chosen: string | null;
}

export const useTree = create<Tree>(() => ({ listings: new Map(), chosen: null }));

export function shownRows(): TreeRow[] {
  return visibleRows(useTree.getState().listings, useWorkspace.getState().folder ?? '');
}

export function chosenEntry(): Entry | undefined {
  return shownRows().find(({ path }) => path === useTree.getState().chosen);
}

/** Where a new file belongs. Undefined for the open folder itself. */
export function chosenFolder(): string | undefined {
  const entry = chosenEntry();
  const folder = entry && (entry.isFolder ? entry.path : dirname(entry.path));
  return folder === useWorkspace.getState().folder ? undefined : folder;
}

/** Shows a row that has just come to be, and takes the keyboard there. */
export async function showInTree(path: string, takeFocus = claimFocus()): Promise<void> {
  await expandTo(useWorkspace.getState().folder ?? '', path, true);
  focusRow(path, takeFocus);
}

/** A layout may have no tree, and then the keyboard goes back to where it was before the dialog. */
function focusRow(path: string, takeFocus: Claim): void {
  takeFocus(() => {
    const tree = document.querySelector('.tree');
    if (tree === null) restoreFocus();
    return tree === null || focusOn(tree.querySelector(`[data-path="${CSS.escape(path)}"]`));
  });
}

/** Folders stay expanded under their new name. */
export function treeMoved(move: Move): void {
  for (const folder of useTree.getState().listings.keys()) {
    if (pathAfter(move, folder) === folder) continue;
    collapse(folder);
    void refresh(pathAfter(move, folder));
  }
  folderChanged(move.from);
}

/** The keyboard goes on from the row above one that is gone. */
export async function treeLost(path: string, shown: readonly TreeRow[], takeFocus: Claim): Promise<void> {
  const above = shown[shown.findIndex((row) => row.path === path) - 1];
  collapse(path);
  await refresh(dirname(path));
  focusRow((above ?? shownRows()[0])?.path ?? '', takeFocus);
}

export function visibleRows(listings: Listings, folder: string, level = 1): TreeRow[] {
  return (listings.get(folder) ?? []).flatMap((entry) => [
    { ...entry, level, isExpanded: listings.has(entry.path) },
    ...visibleRows(listings, entry.path, level + 1),
  ]);
}

async function list(folder: string): Promise<void> {
  // The host resolves links, but a row must stay under the row that it was listed from.
  const entries = (await host().listFolder(folder)).map(({ path, isFolder }) => {
    return { path: folder.replace(/\/$/, '') + path.slice(path.lastIndexOf('/')), isFolder };
  });
  useTree.setState(({ listings }) => ({ listings: new Map(listings).set(folder, entries) }));
}

export async function expand(folder: string): Promise<void> {
  await attempt(`Cannot list ${folder}`, list(folder));
}

export function collapse(folder: string): void {
  useTree.setState(({ listings }) => ({ listings: new Map([...listings].filter(([path]) => path !== folder)) }));
}

/** Expands every folder from `root` down to `file`. `afresh` lists again those that are expanded already. */
export async function expandTo(root: string, file: string, afresh = false): Promise<void> {
  const parent = dirname(file);
  if (!parent.startsWith(root) || parent === file) return;
  const isListed = !afresh && useTree.getState().listings.has(parent);
  await Promise.all([isListed || refresh(parent), expandTo(root, parent, afresh)]);
}

/** A folder that has gone just drops out of the tree. */
function refresh(folder: string): Promise<void> {
  return list(folder).catch(() => collapse(folder));
}

export function folderChanged(changedPath: string): void {
  const parent = dirname(changedPath);
  if (useTree.getState().listings.has(parent)) void refresh(parent);
}

export function refreshTree(): void {
  for (const folder of useTree.getState().listings.keys()) void refresh(folder);
}
