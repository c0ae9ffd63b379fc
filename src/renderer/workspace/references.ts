/** After a rename: the `!load` lines and settings files that still give the old path. */
import { basename } from 'pathe';
import type { Move, PathEdit } from '../../protocol/references.ts';
import { editsAfter } from '../../protocol/references.ts';
import { host } from '../connection/host.ts';
import { attempt } from '../shell/notices.ts';
import { load, save, textOf } from './documents.ts';
import { documentOf, editText } from './workspace.ts';

export interface StalePath {
  readonly file: string;
  readonly before: string;
  readonly after: string;
}

/** A path that named no file stays as it is: the bundled library may be standing in for it. */
async function editsOf(move: Move, file: string, text: string): Promise<PathEdit[]> {
  const edits = editsAfter(move, file, text);
  const named = await Promise.all(edits.map((edit) => textOf(edit.named).catch(() => '')));
  return edits.filter((_, index) => named[index] !== null);
}

export async function findStalePaths(folder: string, move: Move): Promise<StalePath[]> {
  const stale: StalePath[] = [];
  for (const file of await host().findFiles(folder)) {
    const text = (await textOf(file).catch(() => null)) ?? '';
    for (const edit of await editsOf(move, file, text)) {
      stale.push({ file, before: text.slice(edit.start, edit.end), after: edit.text });
    }
  }
  return stale;
}

export async function updatePaths(move: Move, files: readonly string[]): Promise<void> {
  for (const file of files) await attempt(`Cannot update ${basename(file)}`, update(move, file));
}

/** The rename is on disk, so this goes there too, unless that would also save text that the user has not. */
async function update(move: Move, file: string): Promise<void> {
  const model = await load(file);
  const text = model.getValue();
  const edits = await editsOf(move, file, text);
  if (model.getValue() !== text) throw new Error('it was edited meanwhile');
  const hadUnsavedText = documentOf(model)?.dirty;
  editText(model, edits);
  if (!hadUnsavedText) await save(model);
}
