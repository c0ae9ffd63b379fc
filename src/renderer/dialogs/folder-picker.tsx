import { CornerLeftUp, Folder, FolderOpen } from 'lucide-react';
import { basename, dirname, join } from 'pathe';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Entry } from '../../protocol/contract.ts';
import { host } from '../connection/host.ts';
import { openProject } from '../workspace/project.ts';
import { closeDialog } from './dialogs.ts';
import { Choice, Chooser, Modal } from './modal.tsx';
import { useAnswer } from './use-answer.ts';

const listFolder = (folder: string): Promise<readonly Entry[]> => host().listFolder(folder);

/** In a browser this stands in for the desktop's dialog. It goes no higher than `root`, the served folder. */
export function FolderPicker({ root }: { root: string }): ReactNode {
  const [folder, setFolder] = useState(root);
  const names = useAnswer(listFolder, folder)?.flatMap(({ path, isFolder }) => (isFolder ? [basename(path)] : []));
  const open = (): void => {
    closeDialog();
    void openProject(folder);
  };
  return (
    <Modal title="Open folder">
      <p className="path">{folder}</p>
      <Chooser key={folder} prompt="Type a folder name" isLoading={!names}>
        <Choice value="Open this folder" onChoose={open}>
          <FolderOpen className="accent" /> <span>Open {basename(folder)}</span>
        </Choice>
        {folder !== root && (
          <Choice value=".. up" onChoose={() => setFolder(dirname(folder))}>
            <CornerLeftUp className="muted" /> <span>Up</span>
          </Choice>
        )}
        {names?.map((name) => (
          <Choice key={name} value={`${name}/`} onChoose={() => setFolder(join(folder, name))}>
            <Folder className="muted" /> <span>{name}</span>
          </Choice>
        ))}
      </Chooser>
    </Modal>
  );
}
