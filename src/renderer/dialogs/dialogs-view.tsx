import './dialogs.css';
import type { ReactNode } from 'react';
import { useDialog } from './dialogs.ts';
import { FolderPicker } from './folder-picker.tsx';
import { GoToFile } from './go-to-file.tsx';
import { NewFile } from './new-file.tsx';
import { NewProject } from './new-project.tsx';
import { Palette } from './palette.tsx';
import { Unsaved } from './unsaved.tsx';

export function Dialogs(): ReactNode {
  const open = useDialog((dialog) => dialog.open);
  switch (open?.kind) {
    case 'palette':
      return <Palette />;
    case 'goToFile':
      return <GoToFile />;
    case 'newFile':
      return <NewFile />;
    case 'newProject':
      return <NewProject />;
    case 'folder':
      return <FolderPicker root={open.root} />;
    case 'unsaved':
      return <Unsaved model={open.model} />;
    default:
      return null;
  }
}
