import { Folder } from 'lucide-react';
import { basename, dirname } from 'pathe';
import type { ReactNode } from 'react';
import { openProject, recentFolders } from '../workspace/project.ts';
import { useWorkspace } from '../workspace/workspace.ts';
import { closeDialog } from './dialogs.ts';
import { Choice, Chooser, Modal } from './modal.tsx';

export function OpenRecent(): ReactNode {
  const open = useWorkspace((workspace) => workspace.folder);
  const others = recentFolders().filter((folder) => folder !== open);
  return (
    <Modal title="Open a recent project">
      <Chooser prompt="Type a project name" nothing="No such project has been open lately.">
        {others.map((folder) => (
          <Choice key={folder} value={folder} onChoose={() => choose(folder)}>
            <Folder className="accent" /> <span>{basename(folder)}</span> <small>{dirname(folder)}</small>
          </Choice>
        ))}
      </Chooser>
    </Modal>
  );
}

function choose(folder: string): void {
  closeDialog();
  void openProject(folder);
}
