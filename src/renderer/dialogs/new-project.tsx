import { resolve } from 'pathe';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Template } from '../../protocol/templates.ts';
import { DEFAULT_TEMPLATE, TEMPLATE_NAMES, TEMPLATES } from '../../protocol/templates.ts';
import { environment } from '../connection/environment.ts';
import { host } from '../connection/host.ts';
import { openProject } from '../workspace/project.ts';
import { closeDialog } from './dialogs.ts';
import { NameForm } from './name-form.tsx';

export function NewProject(): ReactNode {
  const [template, setTemplate] = useState(DEFAULT_TEMPLATE);
  const hint = `It gets a folder of this name in ${environment().projectsFolder}.`;
  return (
    <NameForm title="New project" example="my-agent" hint={hint} submit={(name) => create(name, template)}>
      <div className="templates" role="radiogroup" aria-label="Template">
        {TEMPLATE_NAMES.map((name) => (
          <label key={name}>
            <input type="radio" name="template" checked={name === template} onChange={() => setTemplate(name)} />
            <b>{TEMPLATES[name].title}</b> <span className="muted">{TEMPLATES[name].description}</span>
          </label>
        ))}
      </div>
    </NameForm>
  );
}

async function create(name: string, template: Template): Promise<void> {
  const folder = resolve(environment().projectsFolder, name);
  await host().createProject(folder, template);
  closeDialog();
  await openProject(folder);
}
