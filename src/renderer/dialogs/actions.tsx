/** The commands that open a dialog. */
import type { ReactElement } from 'react';
import { environment } from '../connection/environment.ts';
import { host } from '../connection/host.ts';
import { chosenEntry } from '../files/tree.ts';
import { isAgentRunning } from '../run/steering.ts';
import { attempt, notify } from '../shell/notices.ts';
import { reopenWithEncoding, saveWithEncoding } from '../workspace/encoding.ts';
import { openProject } from '../workspace/project.ts';
import { activeDocument, isBundled, type Document } from '../workspace/workspace.ts';
import { Compare } from './compare.tsx';
import { Delete, Restore } from './delete.tsx';
import { showDialog } from './dialogs.ts';
import { EncodingPicker } from './encoding-picker.tsx';
import { FolderPicker } from './folder-picker.tsx';
import { GoToFile } from './go-to-file.tsx';
import { Inject } from './inject.tsx';
import { NewFile, NewFolder } from './new-file.tsx';
import { NewProject } from './new-project.tsx';
import { OpenRecent } from './open-recent.tsx';
import { Palette } from './palette.tsx';
import { Rename } from './rename.tsx';
import { RunUntil } from './run-until.tsx';

export const DIALOG_ACTIONS = {
  palette: () => showDialog(<Palette />),
  newProject: () => showDialog(<NewProject />),
  newFile: () => showDialog(<NewFile />),
  newFolder: () => showDialog(<NewFolder />),
  openFolder: chooseFolder,
  openRecent: () => showDialog(<OpenRecent />),
  goToFile: () => showDialog(<GoToFile />),
  saveWithEncoding: forActiveFile((document) => (
    <EncodingPicker title="Save with encoding" document={document} apply={saveWithEncoding} />
  )),
  reopenWithEncoding: forActiveFile((document) => (
    <EncodingPicker title="Reopen with encoding" document={document} apply={reopenWithEncoding} />
  )),
  compare: forActiveFile((document) => <Compare document={document} />),
  renameFile: forChosenPath((path) => <Rename path={path} />),
  deleteFile: forChosenPath((path) => <Delete path={path} />),
  restoreFile: () => showDialog(<Restore />),
  runUntil: () => showDialog(<RunUntil />),
  inject: () => isAgentRunning() && showDialog(<Inject />),
} as const;

function forChosenPath(dialogFor: (path: string) => ReactElement): () => void {
  return () => {
    const path = chosenEntry()?.path;
    if (path === undefined) notify('info', 'Choose a file or folder in the Files panel first.');
    else showDialog(dialogFor(path));
  };
}

function forActiveFile(dialogFor: (document: Document) => ReactElement): () => void {
  return () => {
    const document = activeDocument();
    if (document === undefined || isBundled(document.path)) notify('info', 'Open a file of the project first.');
    else showDialog(dialogFor(document));
  };
}

async function chooseFolder(): Promise<void> {
  const { served } = environment();
  if (served !== null) return showDialog(<FolderPicker root={served} />);
  const folder = await attempt('Cannot choose a folder', host().chooseFolder());
  if (folder) await openProject(folder);
}
