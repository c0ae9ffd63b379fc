import { resolve } from 'pathe';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Template } from '../../protocol/templates.ts';
import { DEFAULT_TEMPLATE, TEMPLATE_NAMES, TEMPLATES } from '../../protocol/templates.ts';
import { environment } from '../connection/environment.ts';
import { host } from '../connection/host.ts';
import { openProject } from '../workspace/project.ts';
import { Alternatives } from './alternatives.tsx';
import { closeDialog } from './dialogs.ts';
import { NameForm } from './name-form.tsx';

export function NewProject(): ReactNode {
  const [template, setTemplate] = useState(DEFAULT_TEMPLATE);
  const hint = `It gets a folder of this name in ${environment().projectsFolder}.`;
  return (
    <NameForm title="New project" example="my-agent" hint={hint} submit={(name) => create(name, template)}>
      <Alternatives
        label="Template"
        names={TEMPLATE_NAMES}
        about={(name) => TEMPLATES[name]}
        value={template}
        onChange={setTemplate}
      />
    </NameForm>
  );
}

async function create(name: string, template: Template): Promise<void> {
  const folder = resolve(environment().projectsFolder, name);
  await host().createProject(folder, template);
  closeDialog();
  await openProject(folder);
}
