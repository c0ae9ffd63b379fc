/** Writes what the last run learned into the project, and opens it. */
import { basename } from 'pathe';
import { objectionToOverwriting } from '../../engine/run/export-destination.ts';
import type { LearnedModels } from '../../protocol/run.ts';
import { host } from '../connection/host.ts';
import { edit } from '../editor/editor.ts';
import { attempt, notify } from '../shell/notices.ts';
import { ensureEditable } from '../workspace/example-copy.ts';
import { currentPath, documentAt, shortPath } from '../workspace/workspace.ts';
import { useRun } from './run.ts';

export async function saveLearned(): Promise<void> {
  const { models, learned } = useRun.getState();
  if (models === null) return notify('info', 'Let a run finish first: what it has learned can then be saved.');
  if (learned === 0 && models.replaced === null) return notify('info', 'The last run learned nothing.');
  if (!(await ensureEditable())) return;
  const path = currentPath(models.file);
  if (!(await attempt(`Cannot save to ${basename(path)}`, write(path, models)))) return;
  await edit(path);
  const advice = `To start from them, list it under "load" in masterplan.json, or !load it at the end of the seed.`;
  notify('info', `Saved the learned models to ${shortPath(path)}. ${models.replaced === null ? advice : ''}`.trim());
}

async function write(path: string, models: LearnedModels): Promise<true> {
  if (documentAt(path)?.dirty) throw new Error('it has unsaved text');
  const { text = '', version = null } = (await host().readFile(path)) ?? {};
  const objection = objectionTo(text, models);
  if (objection !== undefined) throw new Error(objection);
  if ((await host().saveFile({ path, text: models.text, version })) === null) throw new Error('it has just changed');
  return true;
}

function objectionTo(onDisk: string, { text, replaced, objection }: LearnedModels): string | undefined {
  if (replaced === null) return objectionToOverwriting(onDisk);
  const isOnDisk = (known: string): boolean => known.replaceAll('\r', '') === onDisk.replaceAll('\r', '');
  return objection ?? (isOnDisk(replaced) || isOnDisk(text) ? undefined : 'it has changed since the run. Run again');
}
