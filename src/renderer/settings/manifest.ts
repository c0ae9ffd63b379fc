/** Which masterplan.json the form shows, and how the form changes it: as edits to the open document. */
import { isEqual, pickBy } from 'es-toolkit';
import { basename, dirname, join, relative } from 'pathe';
import { DEFAULT_SETTINGS } from '../../engine/settings/settings.ts';
import type { Masterplan } from '../../protocol/contract.ts';
import { MANIFEST_NAME } from '../../protocol/contract.ts';
import { memberEdits, parseManifest } from '../../protocol/member-edits.ts';
import { check } from '../analysis/analysis.ts';
import { host } from '../connection/host.ts';
import { openFile } from '../workspace/documents.ts';
import { inTurn } from '../workspace/turns.ts';
import { currentPath, documentAt, editText } from '../workspace/workspace.ts';

export function isManifest(path: string | undefined): path is string {
  return path !== undefined && basename(path) === MANIFEST_NAME;
}

/** `continues` joins this change to the last on the undo stack, as for the keystrokes of one number. */
export function setMember(file: string, path: readonly string[], value: unknown, continues: boolean): Promise<void> {
  // Opening takes a moment, in which the next keystroke must not overtake this one.
  return inTurn(async () => {
    const model = await openFile(currentPath(file));
    const text = model?.getValue() ?? '';
    const root = parseManifest(text);
    if (model === undefined || root === undefined) return;
    editText(model, memberEdits(text, root, path, value), continues);
  });
}

/** Sets or removes several settings as one step that can be undone. */
export function setSettings(file: string, values: Readonly<Record<string, unknown>>): Promise<void> {
  return inTurn(async () => {
    const model = await openFile(currentPath(file));
    let continues = false;
    for (const [name, value] of Object.entries(values)) {
      const text = model?.getValue() ?? '';
      const root = parseManifest(text);
      if (model === undefined || root === undefined) throw new Error(`${basename(file)} cannot be read`);
      const edits = memberEdits(text, root, ['settings', name], value);
      if (edits.length > 0) editText(model, edits, continues);
      continues ||= edits.length > 0;
    }
  });
}

export function undoOrRedo(file: string, action: 'undo' | 'redo'): void {
  void documentAt(file)?.model[action]();
}

/** The masterplan.json that a new one in `folder` would replace, or that is nearer to `seed` and so would win. */
export async function manifestInTheWay(folder: string, seed: string): Promise<string | null> {
  const manifests = (await host().findFiles(folder)).filter(isManifest);
  return manifests.findLast((path) => dirname(path) === folder || seed.startsWith(`${dirname(path)}/`)) ?? null;
}

/** Writes down the Masterplan that Run starts now, so an OpenAERA folder keeps its settings. */
export async function createManifest(folder: string, { seed, classes, settings }: Masterplan): Promise<void> {
  const manifest = {
    title: basename(folder),
    seed: relative(folder, seed),
    classes: classes === null ? undefined : relative(folder, classes),
    settings: pickBy(settings, (value, name) => !isEqual(value, DEFAULT_SETTINGS[name])),
  };
  const path = join(folder, MANIFEST_NAME);
  const saved = await host().saveFile({ path, text: `${JSON.stringify(manifest, null, 2)}\n`, version: null });
  if (saved === null) throw new Error('the folder has one already, for another seed');
  await openFile(path);
  await check(path);
}
