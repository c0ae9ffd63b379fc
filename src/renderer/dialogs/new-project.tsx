import { resolve } from 'pathe';
import type { ReactNode } from 'react';
import { environment } from '../connection/environment.ts';
import { host } from '../connection/host.ts';
import { openProject } from '../workspace/project.ts';
import { closeDialog } from './dialogs.ts';
import { NameForm } from './name-form.tsx';

export function NewProject(): ReactNode {
  const hint = `A folder with a small agent that learns, in ${environment().projectsFolder}.`;
  return <NameForm title="New project" example="my-agent" hint={hint} create={create} />;
}

async function create(name: string): Promise<void> {
  const folder = resolve(environment().projectsFolder, name);
  await host().createProject(folder);
  closeDialog();
  await openProject(folder);
}
