/** Which masterplan.json the form shows, and how the form changes it: as edits to the open document. */
import type { Node, ParseError } from 'jsonc-parser';
import { parseTree } from 'jsonc-parser';
import { isEqual, pickBy } from 'es-toolkit';
import { basename, dirname, join, relative } from 'pathe';
import { DEFAULT_SETTINGS } from '../../engine/settings/settings.ts';
import type { Masterplan } from '../../protocol/contract.ts';
import { MANIFEST_NAME } from '../../protocol/contract.ts';
import { check } from '../analysis/analysis.ts';
import { host } from '../connection/host.ts';
import { openFile } from '../workspace/documents.ts';
import { inTurn } from '../workspace/turns.ts';
import { currentPath, documentAt, editText } from '../workspace/workspace.ts';
import { memberEdits } from './member-edits.ts';

export function isManifest(path: string | undefined): path is string {
  return path !== undefined && basename(path) === MANIFEST_NAME;
}

/** Undefined unless the text is one JSON object, without a syntax error. */
export function parseManifest(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  return errors.length === 0 && root?.type === 'object' ? root : undefined;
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
