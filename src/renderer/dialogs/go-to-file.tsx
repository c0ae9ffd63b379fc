import type { ReactNode } from 'react';
import { host } from '../connection/host.ts';
import { edit } from '../editor/editor.ts';
import { FileIcon } from '../files/file-icon.tsx';
import { shortPath, useWorkspace } from '../workspace/workspace.ts';
import { closeDialog } from './dialogs.ts';
import { Choice, Chooser, Modal } from './modal.tsx';
import { useAnswer } from './use-answer.ts';

const findFiles = (folder: string): Promise<readonly string[]> => host().findFiles(folder);

export function GoToFile(): ReactNode {
  const folder = useWorkspace((workspace) => workspace.folder ?? '');
  const files = useAnswer(findFiles, folder);
  return (
    <Modal title="Go to file">
      <Chooser prompt="Type a file name" isLoading={!files}>
        {files?.map((path) => (
          <Choice key={path} value={shortPath(path)} onChoose={() => choose(path)}>
            <FileIcon path={path} /> <span>{shortPath(path)}</span>
          </Choice>
        ))}
      </Chooser>
    </Modal>
  );
}

function choose(path: string): void {
  closeDialog();
  void edit(path);
}
