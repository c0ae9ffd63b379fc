/** Which dialog is open. There is at most one. */
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Move } from '../../protocol/references.ts';
import { environment } from '../connection/environment.ts';
import { host } from '../connection/host.ts';
import type { TextModel } from '../editor/monaco.ts';
import { chosenEntry } from '../files/tree.ts';
import { attempt, notify } from '../shell/notices.ts';
import { discard } from '../workspace/documents.ts';
import { openProject } from '../workspace/project.ts';
import type { StalePath } from '../workspace/references.ts';
import type { Document } from '../workspace/workspace.ts';
import { activeDocument, documentOf, isBundled } from '../workspace/workspace.ts';

type PathDialog = 'rename' | 'delete';
type DocumentDialog = 'compare' | 'reopenWithEncoding' | 'saveWithEncoding';

export type OpenDialog = Readonly<
  | { kind: 'palette' | 'goToFile' | 'newFile' | 'newFolder' | 'newProject' | 'openRecent' | 'restore' }
  | { kind: 'inject' | 'runUntil' }
  /** One that belongs to a panel. */
  | { kind: 'own'; view: ReactNode }
  | { kind: PathDialog; path: string }
  | { kind: DocumentDialog; document: Document }
  | { kind: 'updatePaths'; move: Move; stale: readonly StalePath[] }
  | { kind: 'folder'; root: string }
  | { kind: 'unsaved'; model: TextModel }
>;

export const useDialog = create<{ open: OpenDialog | null }>(() => ({ open: null }));

let focusedBefore: Element | null = null;

export function showDialog(open: OpenDialog): void {
  if (useDialog.getState().open === null) focusedBefore = document.activeElement;
  useDialog.setState({ open });
}

export function showForChosenPath(kind: PathDialog): void {
  const path = chosenEntry()?.path;
  if (path === undefined) notify('info', 'Choose a file or folder in the Files panel first.');
  else showDialog({ kind, path });
}

export function showForActiveFile(kind: DocumentDialog): void {
  const document = activeDocument();
  if (document === undefined || isBundled(document.path)) notify('info', 'Open a file of the project first.');
  else showDialog({ kind, document });
}

export function closeDialog(): void {
  useDialog.setState({ open: null });
}

/** Gives the focus back after a dialog, unless what the dialog did has placed it. */
export function restoreFocus(): void {
  if (document.activeElement === document.body && focusedBefore instanceof HTMLElement) focusedBefore.focus();
}

export async function chooseFolder(): Promise<void> {
  const { served } = environment();
  if (served !== null) return showDialog({ kind: 'folder', root: served });
  const folder = await attempt('Cannot choose a folder', host().chooseFolder());
  if (folder) await openProject(folder);
}

/** Asks first if the file holds text that is nowhere else. */
export function closeFile(model: TextModel): void {
  const document = documentOf(model);
  if (document?.dirty || document?.disk === 'deleted') showDialog({ kind: 'unsaved', model });
  else discard(model);
}
