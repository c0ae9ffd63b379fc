import { basename } from 'pathe';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../protocol/commands.ts';
import type { Deleted } from '../../protocol/contract.ts';
import { host } from '../connection/host.ts';
import { FileIcon } from '../files/file-icon.tsx';
import { showInTree, shownRows, treeLost } from '../files/tree.ts';
import { claimFocus } from '../shell/focus.ts';
import { attempt, notify } from '../shell/notices.ts';
import { deleteEntry, restoreEntry } from '../workspace/entries.ts';
import { currentPath, shortPath, useWorkspace } from '../workspace/workspace.ts';
import { closeDialog } from './dialogs.ts';
import { Choice, Chooser, Modal } from './modal.tsx';
import { editableFolder } from './project-path.ts';
import { Question } from './question.tsx';
import { useAnswer } from './use-answer.ts';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function Delete({ path }: { path: string }): ReactNode {
  return (
    <Question
      title={`Delete ${shortPath(path)}?`}
      answers={{ Delete: () => attempt(`Cannot delete ${basename(path)}`, remove(path)) }}
    >
      <p>{COMMANDS.restoreFile.title} brings it back. Unsaved text stays open.</p>
    </Question>
  );
}

async function remove(path: string): Promise<void> {
  const takeFocus = claimFocus();
  const folder = await editableFolder();
  const rows = shownRows();
  const deleted = await deleteEntry(folder, currentPath(path));
  notify('info', `Deleted ${basename(path)}.`, { title: 'Undo', act: () => restore(folder, deleted) });
  await treeLost(currentPath(path), rows, takeFocus);
}

function restore(folder: string, deleted: Deleted): void {
  const takeFocus = claimFocus();
  const restored = restoreEntry(folder, deleted).then(() => showInTree(deleted.path, takeFocus));
  void attempt(`Cannot restore ${basename(deleted.path)}`, restored);
}

const listDeleted = (folder: string): Promise<readonly Deleted[]> => host().listDeleted(folder);

export function Restore(): ReactNode {
  const folder = useWorkspace((workspace) => workspace.folder ?? '');
  const files = useAnswer(listDeleted, folder);
  const choose = (deleted: Deleted): void => {
    closeDialog();
    restore(folder, deleted);
  };
  return (
    <Modal title="Restore a deleted file">
      <Chooser prompt="Type a file name" nothing="No such file was deleted in this project." isLoading={!files}>
        {files?.map((deleted) => (
          <Choice key={deleted.id} value={`${shortPath(deleted.path)} ${deleted.id}`} onChoose={() => choose(deleted)}>
            <FileIcon path={deleted.path} /> <span>{shortPath(deleted.path)}</span>
            <small>{WHEN.format(deleted.deletedAtMs)}</small>
          </Choice>
        ))}
      </Chooser>
    </Modal>
  );
}
