/**
 * Hands unsaved text to the host as it is typed, so that it comes back after a reload, a crash or a restart.
 *
 * Invariant: a document leaves `unkept` only once the host has confirmed its latest text.
 */
import { debounce, throttle } from 'es-toolkit';
import { host, useConnection } from '../connection/host.ts';
import type { TextModel } from '../editor/monaco.ts';
import { attempt } from '../shell/notices.ts';
import type { Document } from './workspace.ts';
import { documentOf, useWorkspace } from './workspace.ts';

const KEEP_INTERVAL_MS = 250;
/** Sending more characters than this takes most of a frame, so it waits for a pause in typing, within reason. */
const LARGE_TEXT = 300_000;
const LARGE_PAUSE_MS = 500;
const LARGE_INTERVAL_MS = 5000;

/** Each change gets a new token, by which a confirmation can tell whether it is for the latest. */
const unkept = new Map<TextModel, symbol>();
const keepSoon = throttle(() => void keepEdits(), KEEP_INTERVAL_MS, { edges: ['trailing'] });
const keepAtPause = debounce(() => void keepEdits(), LARGE_PAUSE_MS);
const keepAtLength = throttle(() => void keepEdits(), LARGE_INTERVAL_MS, { edges: ['trailing'] });

export function draftChanged(model: TextModel): void {
  unkept.set(model, Symbol());
  if (model.isDisposed() || model.getValueLength() <= LARGE_TEXT) return keepSoon();
  keepAtPause();
  keepAtLength();
}

/** For documents as they were before their paths changed. The old copies go only once the new ones are kept. */
export async function moveDrafts(before: readonly Document[]): Promise<void> {
  for (const { model } of before) draftChanged(model);
  if (!(await keepEdits())) return;
  await attempt('Cannot discard the unsaved text', Promise.all(before.map(({ path }) => host().dropDraft(path))));
}

/** On a new connection. While there was none, another window may have taken the copies over. */
export async function resumeDrafts(): Promise<void> {
  const { folder, keeper, documents } = useWorkspace.getState();
  if (folder === null || keeper === null) return;
  const resumed = host().resumeFolder(folder, keeper);
  for (const { model, dirty } of documents) if (dirty) draftChanged(model);
  await Promise.all([attempt('Cannot keep a copy of the unsaved text', resumed), keepEdits()]);
}

/** False if some text is in this window only. */
export async function keepEdits(): Promise<boolean> {
  if (!useConnection.getState().connected) return unkept.size === 0;
  const kept = Promise.all(Array.from(unkept, ([model, token]) => keep(model, token)));
  return (await attempt('Cannot keep a copy of the unsaved text', kept)) !== undefined;
}

async function keep(model: TextModel, token: symbol): Promise<void> {
  const document = documentOf(model);
  if (document !== undefined) {
    const { path, version, format, dirty } = document;
    await (dirty ? host().keepDraft({ path, version, format, text: model.getValue() }) : host().dropDraft(path));
  }
  if (unkept.get(model) === token) unkept.delete(model);
}

/** The browser asks before leaving only while the host lacks some text. */
export function guardUnload(): void {
  window.addEventListener('beforeunload', (event) => {
    const isAtRisk = [...unkept.keys()].some((model) => documentOf(model)?.dirty);
    void keepEdits();
    if (isAtRisk) event.preventDefault();
  });
}
