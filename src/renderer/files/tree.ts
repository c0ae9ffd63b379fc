/** The file tree. A folder is listed only while it is expanded. */
import { dirname } from 'pathe';
import { create } from 'zustand';
import type { Entry } from '../../protocol/contract.ts';
import { host } from '../connection/host.ts';
import { attempt } from '../shell/notices.ts';

type Listings = ReadonlyMap<string, readonly Entry[]>;

export interface TreeRow extends Entry {
  readonly level: number;
  readonly isExpanded: boolean;
}

export const useTree = create<{ listings: Listings }>(() => ({ listings: new Map() }));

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

/** Expands every folder from `root` down to `file`. */
export async function expandTo(root: string, file: string): Promise<void> {
  const parent = dirname(file);
  if (!parent.startsWith(root) || parent === file) return;
  await Promise.all([useTree.getState().listings.has(parent) || refresh(parent), expandTo(root, parent)]);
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
