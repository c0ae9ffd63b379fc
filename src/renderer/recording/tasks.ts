/** Long work on one recording, which need not be the one that is shown. There is one such task at a time. */
import { create } from 'zustand';
import { timeWords } from '../../engine/trace/fact-words.ts';
import type { Exported, ExportFormat, RecordingInfo } from '../../protocol/recordings.ts';
import { messageOf } from '../../protocol/rpc.ts';
import { showPanel } from '../shell/layout.ts';
import { notify } from '../shell/notices.ts';
import { countOf } from '../shell/words.ts';
import { ask, withTicket, type Watching } from './asker.ts';
import { seek } from './cursor.ts';
import { recordingsApi, useRecordings, withRecording } from './recording.ts';
import { nameOf } from './run-words.ts';

interface Task {
  readonly title: string;
  readonly progress: number | undefined;
  readonly abort: AbortController;
}

export const useTask = create<{ task: Task | null }>(() => ({ task: null }));

export function cancelTask(): void {
  useTask.getState().task?.abort.abort();
  useTask.setState({ task: null });
}

/** Gives nothing if it is cancelled. */
async function perform<Result>(
  title: string,
  path: string,
  work: (handle: number, watching: Watching) => Promise<Result>,
): Promise<Result | undefined> {
  const busy = useTask.getState().task;
  if (busy) throw new Error(`another task is under way: ${busy.title}`);
  const abort = new AbortController();
  const { signal } = abort;
  const onProgress = (progress?: number): void => {
    if (!signal.aborted) useTask.setState({ task: { title, progress, abort } });
  };
  onProgress();
  try {
    return await withRecording(path, (handle) => work(handle, { signal, onProgress }), signal);
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  } finally {
    if (!signal.aborted) cancelTask();
  }
}

export async function verifyReplay(run: RecordingInfo): Promise<void> {
  showPanel('recordings');
  const result = await perform(`Replaying ${nameOf(run)}`, run.path, (handle, watching) =>
    ask({ handle, query: 'replay', given: [] }, watching),
  ).catch((error: unknown) => notify('error', `Cannot replay ${nameOf(run)}: ${messageOf(error)}.`));
  if (result === undefined) return;
  const { same, difference } = result;
  if (difference === null && same === 0) return notify('info', 'It holds no events to check the replay against.');
  if (difference === null) return notify('info', `The replay is exact: ${countOf(same, 'event')}, all the same.`);
  const atUs = (difference.recorded ?? difference.replayed)?.atUs ?? 0;
  const isShown = useRecordings.getState().current?.path === run.path;
  notify(
    'error',
    `The replay differs at ${timeWords(atUs)}, after ${countOf(same, 'equal event')}. It was recorded by version ${run.about?.product}.`,
    isShown ? { title: 'Go there', act: () => seek(atUs) } : undefined,
  );
}

/** @returns nothing if it was cancelled */
export function exportRun(run: RecordingInfo, format: ExportFormat, to: string): Promise<Exported | undefined> {
  return perform(`Exporting ${nameOf(run)}`, run.path, (handle, watching) =>
    withTicket((ticket) => recordingsApi().exportRecording({ handle, ticket, format, to }), watching),
  );
}
