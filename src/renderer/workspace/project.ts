/** Opening a folder, and coming back to it as it was left. */
import { without } from 'es-toolkit';
import { basename, join } from 'pathe';
import * as z from 'zod/mini';
import { MANIFEST_NAME } from '../../protocol/contract.ts';
import { resetComparison } from '../comparison/comparison.ts';
import { environment, exampleAt, recall, remember } from '../connection/environment.ts';
import { host, useConnection } from '../connection/host.ts';
import { enterEditor } from '../editor/editor.ts';
import { closeRuns } from '../recording/past-run.ts';
import { resetRun } from '../run/run.ts';
import { resetTests } from '../tests/tests.ts';
import { claimFocus, focusOn } from '../shell/focus.ts';
import { attempt, notify } from '../shell/notices.ts';
import { load, openFile, reopen, restoreDrafts } from './documents.ts';
import { keepEdits } from './drafts.ts';
import type { Workspace } from './workspace.ts';
import { activeDocument, documentAt, useWorkspace } from './workspace.ts';

const MAX_RECENT = 6;
const TABS = z.object({ open: z.array(z.string()), active: z.optional(z.string()) });

/** Two servers on different folders share a state folder, but cannot reach each other's projects. */
const keyOf = (name: string): string => `${name}:${environment().served ?? 'desktop'}`;

export function recentFolders(): readonly string[] {
  return recall(keyOf('recent'), z.array(z.string())) ?? [];
}

export async function restoreProject(): Promise<void> {
  const last = recall(keyOf('folder'), z.string());
  if (last !== undefined) await openProject(last);
  rememberProject(useWorkspace.getState());
  useWorkspace.subscribe(rememberProject);
}

function rememberProject(state: Workspace): void {
  const { folder, documents } = state;
  remember(keyOf('folder'), folder);
  if (folder === null) return;
  remember(`tabs:${folder}`, { open: documents.map(({ path }) => path), active: activeDocument(state)?.path });
  if (exampleAt(folder) === undefined) {
    remember(keyOf('recent'), [...new Set([folder, ...recentFolders()])].slice(0, MAX_RECENT));
  }
}

let opening: Promise<void> | undefined;

export function openProject(named: string): Promise<void> {
  return (opening = open(named));
}

/** A project's panels and commands are there before its seed has been found and read. */
export async function projectSettled(): Promise<void> {
  await opening;
}

async function open(named: string): Promise<void> {
  const takeFocus = claimFocus();
  if (!(await keepBeforeLeaving())) return;
  const opened = await attempt(`Cannot open ${basename(named)}`, host().openFolder(named));
  if (opened === undefined) return forgetIfGone(named);
  const { folder, keeper, drafts } = opened;
  const tabs = recall(`tabs:${folder}`, TABS);
  switchTo(folder, keeper);
  // A file that has gone since last time just has no tab.
  await reopen(tabs?.open ?? []);
  await restoreDrafts(drafts);
  const active = documentAt(tabs?.active ?? '') ?? useWorkspace.getState().documents[0];
  await (active === undefined ? attempt('Cannot find the seed', openSeed(folder)) : openFile(active.path));
  takeFocus(enterEditor);
}

/** A lost connection says nothing about the folder. */
function forgetIfGone(folder: string): void {
  if (!useConnection.getState().connected) return;
  remember(keyOf('recent'), without(recentFolders(), folder));
}

export async function closeProject(): Promise<void> {
  const takeFocus = claimFocus();
  if (!(await keepBeforeLeaving())) return;
  switchTo(null, null);
  takeFocus(() => focusOn(document.querySelector('.welcome button')));
  // A lost connection has closed it already.
  await host()
    .closeFolder()
    .catch(() => undefined);
}

async function keepBeforeLeaving(): Promise<boolean> {
  const kept = await keepEdits();
  if (!kept) notify('error', 'This folder stays open, because its unsaved text is in this window only.');
  return kept;
}

function switchTo(folder: string | null, keeper: string | null): void {
  const { documents } = useWorkspace.getState();
  resetRun();
  resetTests();
  resetComparison();
  closeRuns();
  useWorkspace.setState({ folder, keeper, copiedFrom: null, documents: [], active: null });
  for (const { model } of documents) model.dispose();
}

/** The seed of the folder's masterplan.json or, in an OpenAERA folder, of its nearest settings.xml. */
async function openSeed(folder: string): Promise<void> {
  const files = await host().findFiles(folder);
  const settings =
    files.find((path) => path === join(folder, MANIFEST_NAME)) ??
    files.find((path) => basename(path) === 'settings.xml');
  if (settings === undefined) return;
  // Settings that name no seed are opened themselves, to show why.
  const seed = (await host().resolveTarget(settings)).masterplan?.seed ?? settings;
  // The tree is there while the seed is looked for, so the user may have gone on to another file, or folder.
  if (useWorkspace.getState().folder !== folder) return;
  const model = await attempt(`Cannot open ${basename(seed)}`, load(seed));
  if (model !== undefined) useWorkspace.setState(({ active }) => ({ active: active ?? model }));
}
