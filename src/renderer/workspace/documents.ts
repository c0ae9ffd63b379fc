/** Opening, saving and closing files. */
import { basename } from 'pathe';
import { BUNDLED_FILES } from '../../engine/language/library.ts';
import type { Draft, TextFile } from '../../protocol/contract.ts';
import { host } from '../connection/host.ts';
import type { TextModel } from '../editor/monaco.ts';
import { createModel } from '../editor/monaco.ts';
import { attempt } from '../shell/notices.ts';
import { draftChanged } from './drafts.ts';
import { ensureEditable } from './example-copy.ts';
import { inTurn } from './turns.ts';
import type { Document } from './workspace.ts';
import { documentAt, documentOf, isBundled, replaceText, updateDocument, useWorkspace } from './workspace.ts';

/** Gives the model of the file, now the active one. Tells the user if it cannot be opened. */
export async function openFile(path: string): Promise<TextModel | undefined> {
  const model = documentAt(path)?.model ?? (await attempt(`Cannot open ${basename(path)}`, load(path)));
  if (model !== undefined) useWorkspace.setState({ active: model });
  return model;
}

export async function load(path: string): Promise<TextModel> {
  const bundled = BUNDLED_FILES.get(path);
  const file = bundled === undefined ? await host().readFile(path) : { path, text: bundled, version: '' };
  if (file === null) throw new Error('there is no such file');
  if (file.text.includes('\0') && !path.endsWith('.replicode')) throw new Error('it is not text');
  return documentAt(file.path)?.model ?? addDocument(file);
}

/** Opens the file with the draft as an edit on top, so that undo leads to what is on disk. */
export async function restoreDraft(draft: Draft): Promise<void> {
  const file = await host().readFile(draft.path);
  if (file?.text === draft.text) return host().dropDraft(draft.path);
  const model = documentAt(draft.path)?.model ?? addDocument(file ?? { path: draft.path, text: '', version: '' });
  const changed = file?.version === draft.version ? null : 'changed';
  updateDocument(model, { version: draft.version, disk: file === null ? 'deleted' : changed });
  replaceText(model, draft.text);
}

function addDocument({ path, text, version }: TextFile): TextModel {
  const model = createModel(text, path);
  const document = { model, path, version, savedAt: model.getAlternativeVersionId(), dirty: false, disk: null };
  useWorkspace.setState(({ documents }) => ({ documents: [...documents, document] }));
  model.onDidChangeContent(() => {
    updateDocument(model);
    useWorkspace.setState(({ edits }) => ({ edits: edits + 1 }));
    draftChanged(model);
    void ensureEditable();
  });
  return model;
}

/** False if the text is not on disk. `overwrite` replaces a file that someone else has changed. */
export async function save(model: TextModel, overwrite = false): Promise<boolean> {
  const { dirty, disk } = documentOf(model) ?? {};
  if (!dirty && !disk) return true;
  if (!(await ensureEditable())) return false;
  return inTurn(async () => {
    const document = documentOf(model);
    if (document === undefined) return false;
    return (await attempt(`Cannot save ${basename(document.path)}`, write(document, overwrite))) ?? false;
  });
}

async function write({ model, path, version }: Document, overwrite: boolean): Promise<boolean> {
  const replaced = overwrite ? ((await host().readFile(path))?.version ?? null) : version;
  model.pushStackElement();
  const savedAt = model.getAlternativeVersionId();
  const saved = await host().saveFile({ path, text: model.getValue(), version: replaced });
  updateDocument(model, saved === null ? { disk: 'changed' } : { version: saved, savedAt, disk: null });
  if (saved === null) useWorkspace.setState({ active: model });
  draftChanged(model);
  return saved !== null;
}

/** Throws away any unsaved text. */
export function discard(model: TextModel): void {
  const { documents, active, edits } = useWorkspace.getState();
  const index = documents.findIndex((document) => document.model === model);
  const document = documents[index];
  if (document === undefined) return;
  const rest = documents.toSpliced(index, 1);
  const neighbour = (rest[index] ?? rest.at(-1))?.model ?? null;
  useWorkspace.setState({ documents: rest, active: active === model ? neighbour : active, edits: edits + 1 });
  model.dispose();
  if (!isBundled(document.path)) void attempt('Cannot discard the unsaved text', host().dropDraft(document.path));
}

export function activateNeighbour(step: 1 | -1): void {
  const { documents, active } = useWorkspace.getState();
  const index = documents.findIndex((document) => document.model === active);
  useWorkspace.setState({ active: documents.at((index + step) % documents.length)?.model ?? null });
}
