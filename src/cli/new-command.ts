import { createProject } from '../host/project/new-project.ts';
import { InputError, reasonOf } from '../host/target/input-error.ts';
import type { Template } from '../protocol/templates.ts';
import type { Output } from './output.ts';

export async function newCommand(folder: string, template: Template, output: Output): Promise<void> {
  const names = await createProject(folder, template).catch((error: unknown) => {
    throw new InputError(`Cannot start a project in ${folder}: ${reasonOf(error)}.`);
  });
  const argument = /^[\w./-]+$/.test(folder) ? folder : `"${folder}"`;
  output.print(`Wrote ${names.join(', ')} in ${folder}.\nRun it with: masterplan run ${argument}\n`);
}
