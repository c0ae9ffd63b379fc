import { basename } from 'pathe';
import type { ReactNode } from 'react';
import type { Move } from '../../protocol/references.ts';
import { showInTree, treeMoved } from '../files/tree.ts';
import { attempt } from '../shell/notices.ts';
import { countOf } from '../shell/words.ts';
import { moveEntry } from '../workspace/entries.ts';
import type { StalePath } from '../workspace/references.ts';
import { findStalePaths, updatePaths } from '../workspace/references.ts';
import { currentPath, shortPath } from '../workspace/workspace.ts';
import { closeDialog, showDialog } from './dialogs.ts';
import { NameForm } from './name-form.tsx';
import { editableFolder, pathIn } from './project-path.ts';
import { Question } from './question.tsx';

export function Rename({ path }: { path: string }): ReactNode {
  return (
    <NameForm
      title={`Rename ${basename(path)}`}
      verb="Rename"
      initial={shortPath(path)}
      hint="Change the folders before the name to move it."
      submit={(name) => rename(path, name)}
    />
  );
}

async function rename(path: string, name: string): Promise<void> {
  const folder = await editableFolder();
  const wanted = { from: currentPath(path), to: pathIn(folder, name) };
  const move = await moveEntry(wanted);
  treeMoved(wanted);
  const stale = (await attempt('Cannot look for paths to update', findStalePaths(folder, move))) ?? [];
  if (stale.length > 0) showDialog(<UpdatePaths move={move} stale={stale} />);
  else closeDialog();
  await showInTree(wanted.to);
}

function UpdatePaths({ move, stale }: { move: Move; stale: readonly StalePath[] }): ReactNode {
  const files = [...new Set(stale.map(({ file }) => file))];
  return (
    <Question
      title={`Update ${countOf(stale.length, 'path')} for ${basename(move.to)}?`}
      answers={{ Update: () => updatePaths(move, files) }}
      refusal="Leave as is"
    >
      <ul className="stale-paths">
        {stale.map(({ file, before, after }, index) => (
          <li key={index}>
            <b>{shortPath(file)}</b> <del>{before}</del> <ins>{after}</ins>
          </li>
        ))}
      </ul>
    </Question>
  );
}
