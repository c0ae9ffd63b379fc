/**
 * The window's side of the analysis worker.
 *
 * Invariant: `sent` is what the worker holds, since it takes its messages in order. So every update must be sent at once.
 */
import { createBirpc } from 'birpc';
import { isEqual, pickBy } from 'es-toolkit';
import type { TextModel } from '../editor/monaco.ts';
import type { analyse, ask, errors, graph, prepare, Subject, Update, words } from './analyse.ts';
import AnalysisWorker from './worker.ts?worker';

const thread = new AnalysisWorker();

export const worker = createBirpc<{
  analyse: typeof analyse;
  ask: typeof ask;
  errors: typeof errors;
  graph: typeof graph;
  prepare: typeof prepare;
  words: typeof words;
}>(
  {},
  {
    post: (message) => thread.postMessage(message),
    on: (listener) => thread.addEventListener('message', (event) => listener(event.data)),
    timeout: -1,
  },
);

let sent: Subject | undefined;
const texts = new WeakMap<TextModel, { readonly version: number; readonly text: string }>();

export function updateFor(subject: Subject): Update {
  const previous = sent;
  sent = { ...subject, sources: { ...subject.sources } };
  if (isEqual(previous, subject)) return null;
  const unchanged = Object.keys(subject.sources).filter((file) =>
    isEqual(previous?.sources[file], subject.sources[file]),
  );
  const kept = new Set(unchanged);
  const sources = pickBy(subject.sources, (_, file) => !kept.has(file)) as Subject['sources'];
  return { ...subject, sources, unchanged };
}

/** One string for each version, so that an unchanged file is neither put together nor compared again. */
export function textOf(model: TextModel): string {
  const version = model.getVersionId();
  if (texts.get(model)?.version !== version) texts.set(model, { version, text: model.getValue() });
  return texts.get(model)!.text;
}
