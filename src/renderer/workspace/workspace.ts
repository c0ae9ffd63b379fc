/** The open folder and its open files. A document owns its text, which outlives any pane that shows it. */
import { relative } from 'pathe';
import { create } from 'zustand';
import type { TextEdit } from '../../engine/analysis/edits.ts';
import { BUNDLED_PREFIX } from '../../engine/language/library.ts';
import type { TextFile } from '../../protocol/contract.ts';
import type { TextFormat } from '../../protocol/encodings.ts';
import { FOREIGN_BYTE } from '../../protocol/foreign-bytes.ts';
import type { TextModel } from '../editor/monaco.ts';
import { monaco } from '../editor/monaco.ts';
import { holding, type Hold } from './holding.ts';

export interface Document {
  /** The document's identity: its path changes when it is renamed, or an example is copied. */
  readonly model: TextModel;
  readonly path: string;
  /** Of the file that the text was last read from or saved to. */
  readonly version: string | null;
  /** The model's alternative version id at that moment, to which undo can return. */
  readonly savedAt: number;
  readonly dirty: boolean;
  readonly format: TextFormat;
  /** Whether that file holds bytes that its encoding does not explain. */
  readonly isUndecoded: boolean;
  /** Set while the file on disk is no longer the one that the text started from. */
  readonly disk: 'changed' | 'deleted' | null;
}

export interface Workspace {
  readonly folder: string | null;
  /** The example that the folder has just been copied from, which the last run may still speak of. */
  readonly copiedFrom: string | null;
  /** The host's name for this window's copies of unsaved text. */
  readonly keeper: string | null;
  readonly documents: readonly Document[];
  readonly active: TextModel | null;
  /** Counts every edit. */
  readonly edits: number;
}

let hold: Hold;

export const useWorkspace = create<Workspace>((_set, _get, store) => {
  hold = holding(store);
  return { folder: null, copiedFrom: null, keeper: null, documents: [], active: null, edits: 0 };
});

/** For a change to many documents. Listeners look at all of them, or compile, so they hear of it only once. */
export const atOnce: Hold = (work) => hold(work);

const byPath = new WeakMap<readonly Document[], ReadonlyMap<string, Document>>();
/** Where each model was last found. Thousands of files may be open, and all may change in one step. */
const positions = new WeakMap<TextModel, number>();

function positionOf(model: TextModel, documents: readonly Document[]): number {
  const known = positions.get(model);
  if (known !== undefined && documents[known]?.model === model) return known;
  const found = documents.findIndex((document) => document.model === model);
  positions.set(model, found);
  return found;
}

export function documentOf(model: TextModel | null, { documents } = useWorkspace.getState()): Document | undefined {
  return model === null ? undefined : documents[positionOf(model, documents)];
}

export function documentAt(path: string): Document | undefined {
  const { documents } = useWorkspace.getState();
  if (!byPath.has(documents)) byPath.set(documents, new Map(documents.toReversed().map((each) => [each.path, each])));
  return byPath.get(documents)?.get(path);
}

export function activeDocument(state = useWorkspace.getState()): Document | undefined {
  return documentOf(state.active, state);
}

/** `dirty` is worked out afresh. */
export function updateDocument(model: TextModel, change: Partial<Omit<Document, 'model' | 'dirty'>> = {}): void {
  const { documents } = useWorkspace.getState();
  const position = positionOf(model, documents);
  const document = documents[position];
  if (document === undefined) return;
  useWorkspace.setState({ documents: documents.with(position, withDirty({ ...document, ...change })) });
}

export function withDirty(document: Omit<Document, 'dirty'>): Document {
  return { ...document, dirty: document.model.getAlternativeVersionId() !== document.savedAt };
}

/** The same as `applyStep`, by offsets. */
export function editText(model: TextModel, edits: readonly Omit<TextEdit, 'file'>[], continues = false): void {
  const operations = edits.map(({ start, end, text }) => {
    return { range: monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end)), text };
  });
  applyStep(model, operations, continues);
}

/** As one step that can be undone. With `continues`, as part of the last step. */
export function applyStep(model: TextModel, operations: monaco.editor.ISingleEditOperation[], continues = false): void {
  if (continues) model.popStackElement();
  else model.pushStackElement();
  model.pushEditOperations(null, operations, () => null);
  model.pushStackElement();
}

export function replaceText(model: TextModel, text: string): void {
  editText(model, [{ start: 0, end: model.getValueLength(), text }]);
}

/** What a document knows once `model` holds the text of `file`. NULs are how UTF-16 looks when it is read as UTF-8. */
export function inStepWith(
  model: TextModel,
  { text, version, format }: Omit<TextFile, 'path'>,
): Omit<Document, 'model' | 'path' | 'dirty'> {
  const isUndecoded = format.encoding === 'utf8' && (text.search(FOREIGN_BYTE) >= 0 || text.includes('\0'));
  return { version, format, isUndecoded, savedAt: model.getAlternativeVersionId(), disk: null };
}

/** A file of the standard library inside the compiler. It can be read, but is nowhere on disk. */
export function isBundled(path: string): boolean {
  return path.startsWith(BUNDLED_PREFIX);
}

/** The copy's file, for one of the example that was copied. */
export function currentPath(path: string, { folder, copiedFrom } = useWorkspace.getState()): string {
  return copiedFrom !== null && path.startsWith(`${copiedFrom}/`) ? folder + path.slice(copiedFrom.length) : path;
}

/** From the open folder, for a file that is in it. */
export function shortPath(path: string): string {
  const { folder } = useWorkspace.getState();
  const current = currentPath(path);
  return folder !== null && current.startsWith(`${folder}/`) ? relative(folder, current) : current;
}
