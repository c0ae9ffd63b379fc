import { extname, join } from 'pathe';
import type { ReactNode } from 'react';
import { host } from '../connection/host.ts';
import { edit } from '../editor/editor.ts';
import { expand } from '../files/tree.ts';
import { ensureEditable } from '../workspace/example-copy.ts';
import { useWorkspace } from '../workspace/workspace.ts';
import { closeDialog } from './dialogs.ts';
import { NameForm } from './name-form.tsx';

export function NewFile(): ReactNode {
  return (
    <NameForm title="New file" example="agent.replicode" hint="A name with / in it makes folders." create={create} />
  );
}

async function create(name: string): Promise<void> {
  if (!(await ensureEditable())) return;
  const folder = useWorkspace.getState().folder ?? '';
  const path = join(folder, extname(name) === '' ? `${name}.replicode` : name);
  if (!path.startsWith(join(folder, '/'))) throw new Error('it would be outside the open folder');
  await host().createFile(path);
  closeDialog();
  await Promise.all([expand(folder), edit(path)]);
}
