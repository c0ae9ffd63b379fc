/** Opening, saving and closing files. */
import { chunk, compact, partition } from 'es-toolkit';
import { basename } from 'pathe';
import { BUNDLED_FILES } from '../../engine/language/library.ts';
import type { Draft, TextFile } from '../../protocol/contract.ts';
import type { TextFormat } from '../../protocol/encodings.ts';
import { PLAIN_UTF8 } from '../../protocol/encodings.ts';
import { isRecordingFile } from '../../protocol/recordings.ts';
import { host } from '../connection/host.ts';
import type { TextModel } from '../editor/monaco.ts';
import { createModel } from '../editor/monaco.ts';
import { openRun } from '../recording/past-run.ts';
import { attempt, withdraw } from '../shell/notices.ts';
import { draftChanged, keepEdits } from './drafts.ts';
import { ensureEditable } from './example-copy.ts';
import { inTurn } from './turns.ts';
import type { Document } from './workspace.ts';
import {
  atOnce,
  documentAt,
  documentOf,
  inStepWith,
  isBundled,
  replaceText,
  updateDocument,
  useWorkspace,
  withDirty,
} from './workspace.ts';

/** The models of this many take about a frame to make. */
const FILES_PER_TURN = 20;

/** Gives the model of the file, now the active one. Tells the user if it cannot be opened. A recording has no model. */
export async function openFile(path: string): Promise<TextModel | undefined> {
  if (isRecordingFile(path)) {
    openRun(path);
    return undefined;
  }
  const model = documentAt(path)?.model ?? (await attempt(`Cannot open ${basename(path)}`, load(path)));
  if (model !== undefined) useWorkspace.setState({ active: model });
  return model;
}

export async function load(path: string): Promise<TextModel> {
  return modelsOf([await read(path)])[0]!;
}

/**
 * Edits these files, and opens those that are not open. Either all of that shows at one instant, or none of it does.
 * The closed ones are edited beforehand, out of sight and a few at a time, so the window goes on drawing.
 *
 * @returns what `edit` gave for each, or null if the edits are no longer wanted once the files have been read
 */
export async function editAll<Result>(
  paths: readonly string[],
  edit: (model: TextModel, path: string) => Result,
  isWanted: () => boolean,
): Promise<Result[] | null> {
  const unseen = new Map<string, { document: Omit<Document, 'dirty'>; result: Result }>();
  const closed = paths.filter((path) => documentAt(path) === undefined);
  try {
    for (const some of chunk(closed, FILES_PER_TURN)) {
      for (const [path, file] of await Promise.all(some.map(async (each) => [each, await read(each)] as const))) {
        const document = documentFor(file);
        unseen.set(path, { document, result: edit(document.model, path) });
      }
      if (!isWanted()) return null;
    }
    if (!isWanted()) return null;
    const found = paths.map((path) => ({ path, open: documentAt(unseen.get(path)?.document.path ?? path) }));
    const [seen, rest] = partition(found, ({ open }) => open !== undefined);
    const ready = rest.map(({ path }) => unseen.get(path)!);
    for (const { path } of rest) unseen.delete(path);
    return atOnce(() => {
      addDocuments(ready.map(({ document }) => document));
      return [...seen.map(({ path, open }) => edit(open!.model, path)), ...ready.map(({ result }) => result)];
    });
  } finally {
    for (const { document } of unseen.values()) document.model.dispose();
  }
}

/** Opens those of the files that can still be opened. */
export async function reopen(paths: readonly string[]): Promise<void> {
  modelsOf(compact(await Promise.all(paths.map((path) => read(path).catch(() => undefined)))));
}

async function read(path: string): Promise<TextFile> {
  const bundled = BUNDLED_FILES.get(path);
  const file = bundled === undefined ? await host().readFile(path) : notOnDisk(path, bundled);
  if (file === null) throw new Error('there is no such file');
  if (file.text.includes('\0') && !/\.(replicode|world|json|xml)$/i.test(path)) throw new Error('it is not text');
  return file;
}

function modelsOf(files: readonly (TextFile | TextModel)[]): TextModel[] {
  const open = new Map(useWorkspace.getState().documents.map(({ path, model }) => [path, model]));
  const added: Omit<Document, 'dirty'>[] = [];
  const models = files.map((file) => {
    if (!('format' in file)) return file;
    if (open.has(file.path)) return open.get(file.path)!;
    const document = documentFor(file);
    added.push(document);
    open.set(file.path, document.model);
    return document.model;
  });
  addDocuments(added);
  return models;
}

function notOnDisk(path: string, text: string): TextFile {
  return { path, text, version: '', format: PLAIN_UTF8 };
}

/** As it stands in the window, or else on disk. Null if there is no such file. */
export async function textOf(path: string): Promise<string | null> {
  return documentAt(path)?.model.getValue() ?? (await host().readFile(path))?.text ?? null;
}

/** Opens each file with its draft as an edit on top, so that undo leads to what is on disk. */
export async function restoreDrafts(drafts: readonly Draft[]): Promise<void> {
  const readFor = async (draft: Draft): Promise<{ draft: Draft; file: TextFile | null } | undefined> => {
    const file = await host().readFile(draft.path);
    if (file?.text !== draft.text) return { draft, file };
    await host().dropDraft(draft.path);
    return undefined;
  };
  const found = compact(
    await Promise.all(drafts.map((draft) => attempt(`Cannot restore ${basename(draft.path)}`, readFor(draft)))),
  );
  atOnce(() => {
    const models = modelsOf(
      found.map(({ draft, file }) => documentAt(draft.path)?.model ?? file ?? notOnDisk(draft.path, '')),
    );
    for (const [at, { draft, file }] of found.entries()) restoreDraft(models[at]!, draft, file);
  });
}

function restoreDraft(model: TextModel, draft: Draft, file: TextFile | null): void {
  const changed = file?.version === draft.version ? null : 'changed';
  const format = draft.format ?? file?.format ?? PLAIN_UTF8;
  updateDocument(model, { version: draft.version, format, disk: file === null ? 'deleted' : changed });
  replaceText(model, draft.text);
}

function documentFor(file: TextFile): Omit<Document, 'dirty'> {
  const model = createModel(file.text, file.path);
  return { model, path: file.path, ...inStepWith(model, file) };
}

/** They may have been edited since they were read. */
function addDocuments(unseen: readonly Omit<Document, 'dirty'>[]): void {
  if (unseen.length === 0) return;
  const added = unseen.map(withDirty);
  useWorkspace.setState(({ documents }) => ({ documents: [...documents, ...added] }));
  for (const { model, dirty } of added) {
    if (dirty) textChanged(model, true);
    model.onDidChangeContent(({ isFlush }) => {
      updateDocument(model);
      // Reopening in another encoding is no edit.
      textChanged(model, !isFlush);
    });
  }
}

function textChanged(model: TextModel, isEdit: boolean): void {
  useWorkspace.setState(({ edits }) => ({ edits: edits + 1 }));
  draftChanged(model);
  if (isEdit) void ensureEditable();
}

interface SaveOptions {
  /** Replaces the file even if someone else has changed it. */
  readonly overwrite?: boolean;
  /** Replaces this version of someone else's, and no later one. */
  readonly replacing?: string;
  readonly format?: TextFormat;
}

/** False if the text is not on disk. */
export async function save(model: TextModel, options: SaveOptions = {}): Promise<boolean> {
  const { dirty, disk } = documentOf(model) ?? {};
  if (!dirty && !disk && options.format === undefined) {
    withdraw(model);
    return true;
  }
  if (!(await ensureEditable())) return false;
  return inTurn(async () => {
    const document = documentOf(model);
    if (document === undefined) return false;
    return (await attempt(`Cannot save ${basename(document.path)}`, write(document, options), model)) ?? false;
  });
}

async function write(document: Document, options: SaveOptions): Promise<boolean> {
  const { model, path } = document;
  const { overwrite, replacing = document.version, format = document.format } = options;
  const replaced = overwrite ? ((await host().readFile(path))?.version ?? null) : replacing;
  model.pushStackElement();
  const text = model.getValue();
  // Taken before the wait, in which the user may type on.
  const written = inStepWith(model, { text, format, version: '' });
  // After a kill during the save, the copy must not be older than the file.
  void keepEdits();
  const saved = await host().saveFile({ path, text, format, version: replaced });
  updateDocument(model, saved === null ? { disk: 'changed' } : { ...written, version: saved });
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
  withdraw(model);
  model.dispose();
  if (!isBundled(document.path)) void attempt('Cannot discard the unsaved text', host().dropDraft(document.path));
}

export function activateNeighbour(step: 1 | -1): void {
  const { documents, active } = useWorkspace.getState();
  const index = documents.findIndex((document) => document.model === active);
  useWorkspace.setState({ active: documents.at((index + step) % documents.length)?.model ?? null });
}
