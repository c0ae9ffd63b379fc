import './dialogs.css';
import type { ReactNode } from 'react';
import { reopenWithEncoding, saveWithEncoding } from '../workspace/encoding.ts';
import { Compare } from './compare.tsx';
import { Delete, Restore } from './delete.tsx';
import { useDialog } from './dialogs.ts';
import { EncodingPicker } from './encoding-picker.tsx';
import { FolderPicker } from './folder-picker.tsx';
import { GoToFile } from './go-to-file.tsx';
import { Inject } from './inject.tsx';
import { NewFile, NewFolder } from './new-file.tsx';
import { NewProject } from './new-project.tsx';
import { OpenRecent } from './open-recent.tsx';
import { Palette } from './palette.tsx';
import { Rename, UpdatePaths } from './rename.tsx';
import { RunUntil } from './run-until.tsx';
import { Unsaved } from './unsaved.tsx';

export function Dialogs(): ReactNode {
  const open = useDialog((dialog) => dialog.open);
  switch (open?.kind) {
    case 'own':
      return open.view;
    case 'palette':
      return <Palette />;
    case 'goToFile':
      return <GoToFile />;
    case 'newFile':
      return <NewFile />;
    case 'newFolder':
      return <NewFolder />;
    case 'newProject':
      return <NewProject />;
    case 'openRecent':
      return <OpenRecent />;
    case 'folder':
      return <FolderPicker root={open.root} />;
    case 'rename':
      return <Rename path={open.path} />;
    case 'updatePaths':
      return <UpdatePaths move={open.move} stale={open.stale} />;
    case 'delete':
      return <Delete path={open.path} />;
    case 'restore':
      return <Restore />;
    case 'compare':
      return <Compare document={open.document} />;
    case 'reopenWithEncoding':
      return <EncodingPicker title="Reopen with encoding" document={open.document} apply={reopenWithEncoding} />;
    case 'saveWithEncoding':
      return <EncodingPicker title="Save with encoding" document={open.document} apply={saveWithEncoding} />;
    case 'inject':
      return <Inject />;
    case 'runUntil':
      return <RunUntil />;
    case 'unsaved':
      return <Unsaved model={open.model} />;
    default:
      return null;
  }
}
