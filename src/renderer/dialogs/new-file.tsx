import { extname } from 'pathe';
import type { ReactNode } from 'react';
import { host } from '../connection/host.ts';
import { edit } from '../editor/editor.ts';
import { chosenFolder, showInTree } from '../files/tree.ts';
import { shortPath } from '../workspace/workspace.ts';
import { closeDialog } from './dialogs.ts';
import { NameForm } from './name-form.tsx';
import { editableFolder, pathIn } from './project-path.ts';

const HINT = 'A name with / in it makes folders.';
const FILE_HINT = `${HINT} One that ends in .world makes a world.`;

function prefix(): string {
  const folder = chosenFolder();
  return folder === undefined ? '' : `${shortPath(folder)}/`;
}

export function NewFile(): ReactNode {
  return (
    <NameForm title="New file" initial={prefix()} example="agent.replicode" hint={FILE_HINT} submit={createFile} />
  );
}

export function NewFolder(): ReactNode {
  return <NameForm title="New folder" initial={prefix()} example="models" hint={HINT} submit={createFolder} />;
}

async function createFile(name: string): Promise<void> {
  if (/[\\/]$/.test(name)) return createFolder(name);
  const path = pathIn(await editableFolder(), extname(name) === '' ? `${name}.replicode` : name);
  await host().createFile(path);
  closeDialog();
  await edit(path);
}

async function createFolder(name: string): Promise<void> {
  const path = pathIn(await editableFolder(), name);
  await host().createFolder(path);
  closeDialog();
  await showInTree(path);
}
