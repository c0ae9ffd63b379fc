import { basename, join } from 'pathe';
import { MANIFEST_NAME, type ResolvedTarget } from '../../protocol/contract.ts';
import { openFile } from '../workspace/documents.ts';
import { editText, shortPath, useWorkspace } from '../workspace/workspace.ts';
import { attributeEdit } from './attribute-edit.ts';
import { createManifest, manifestInTheWay, setMember } from './manifest.ts';

/**
 * Writes it where the target has its settings, as one step that can be undone. A bare seed is given a manifest first.
 * @throws the reason, if there is nowhere to write it
 */
export async function writeSetting({ path, masterplan }: ResolvedTarget, name: string, value: number): Promise<void> {
  if (masterplan === null) throw new Error(`${basename(path)} has errors`);
  if (/\.xml$/i.test(path)) {
    const model = await openFile(path);
    const edit = model && attributeEdit(model.getValue(), name, value);
    if (model === undefined || edit === undefined) throw new Error(`${basename(path)} cannot be read`);
    return editText(model, [edit]);
  }
  if (path !== masterplan.seed) return setMember(path, ['settings', name], value, false);
  const folder = useWorkspace.getState().folder ?? '';
  const other = await manifestInTheWay(folder, path);
  if (other !== null) throw new Error(`${shortPath(path)} has no settings. Make it the seed of ${shortPath(other)}`);
  await createManifest(folder, masterplan);
  await setMember(join(folder, MANIFEST_NAME), ['settings', name], value, false);
}
