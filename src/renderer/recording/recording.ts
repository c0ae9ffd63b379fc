/** The recordings that the window has open: the one that every panel shows, and one to compare it with. */
import { delay } from 'es-toolkit';
import { create } from 'zustand';
import type { OpenRecording, RecordingsApi } from '../../protocol/recordings.ts';
import { messageOf } from '../../protocol/rpc.ts';

export type Slot = 'current' | 'compared';

export interface Shown {
  readonly path: string;
  /** Null until the first answer. While its `progress` is below 1 it is still being read. */
  readonly open: OpenRecording | null;
  /** Why it cannot be read. */
  readonly fault: string | null;
}

const LIVE_PERIOD_MS = 100;
/** Every panel asks again when more is shown, and the reader cannot read on while it answers. */
const READING_PERIOD_MS = 400;
/** Until a run's first event has come, though for no longer than `EAGER_MS`. */
const EAGER_PERIOD_MS = 15;
const EAGER_MS = 1000;
/** How a killed run ended is written a moment after its process has gone. */
const SEALING_MS = 2000;
/** What a recording asks of its reader may be what kills it, so it is not reopened for ever. */
const MOST_REOPENINGS = 3;
const REOPENING_PERIOD_MS = 60_000;

export const useRecordings = create<Readonly<Record<Slot, Shown | null>>>(() => ({ current: null, compared: null }));

let connection: (() => RecordingsApi) | undefined;
/** Tells the loop that fills a slot that another has taken its place. */
const turns: Record<Slot, object> = { current: {}, compared: {} };
const reopenedAtMs: Record<Slot, number[]> = { current: [], compared: [] };

export function connectRecordings(api: () => RecordingsApi): void {
  connection = api;
}

export function recordingsApi(): RecordingsApi {
  if (connection === undefined) throw new Error('Recordings were asked for before the window had connected.');
  return connection();
}

/** Shows the recording as it is read, and as it grows. Resolves once all of it is in, or it has been replaced. */
export async function showRecording(path: string, slot: Slot = 'current'): Promise<void> {
  closeRecording(slot);
  const turn = turns[slot];
  const show = (open: OpenRecording | null, fault: string | null = null): void =>
    useRecordings.setState({ [slot]: { path, open, fault } });
  show(null);
  let open: OpenRecording | null = null;
  let [liveUntilMs, shownAtMs] = [0, 0];
  const eagerUntilMs = performance.now() + EAGER_MS;
  try {
    for (open = await recordingsApi().openRecording(path); turns[slot] === turn;) {
      const shown = useRecordings.getState()[slot]?.open;
      const isNews = shown?.revision !== open.revision || shown.isLive !== open.isLive;
      if (isNews && (open.progress === 1 || !shown?.isReady || performance.now() >= shownAtMs + READING_PERIOD_MS)) {
        show(open);
        shownAtMs = performance.now();
      }
      if (open.isLive) liveUntilMs = performance.now() + SEALING_MS;
      const isWhole = open.progress === 1 && (open.ending !== null || performance.now() > liveUntilMs);
      if (isWhole && open.isReady) return;
      if (isWhole) {
        show(null, open.warning ? 'its start is damaged' : 'it holds no run');
        break;
      }
      if (open.progress === 1)
        await delay(open.endSeq === 0 && performance.now() < eagerUntilMs ? EAGER_PERIOD_MS : LIVE_PERIOD_MS);
      if (turns[slot] === turn) open = await recordingsApi().readRecording(open.handle);
    }
  } catch (error) {
    if (turns[slot] === turn && open) reopen(slot, path, error);
    else if (turns[slot] === turn) show(null, messageOf(error));
  }
  release(open);
}

export function closeRecording(slot: Slot = 'current'): void {
  turns[slot] = {};
  release(useRecordings.getState()[slot]?.open);
  useRecordings.setState({ [slot]: null });
}

/** For after the connection was lost. The cursor stays where it is. */
export function reopenRecordings(): void {
  for (const slot of ['current', 'compared'] as const) {
    const path = useRecordings.getState()[slot]?.path;
    if (path !== undefined) void showRecording(path, slot);
  }
}

/** The host replaces a reader that has died, but what was open in it has to be opened again. */
export async function reopenIfLost(): Promise<void> {
  for (const slot of ['current', 'compared'] as const) {
    const turn = turns[slot];
    const open = useRecordings.getState()[slot]?.open;
    if (!open) continue;
    await recordingsApi()
      .readRecording(open.handle)
      .catch((error: unknown) => turns[slot] === turn && reopen(slot, open.path, error));
  }
}

function reopen(slot: Slot, path: string, error: unknown): void {
  const nowMs = performance.now();
  reopenedAtMs[slot] = [...reopenedAtMs[slot].filter((atMs) => nowMs - atMs < REOPENING_PERIOD_MS), nowMs];
  if (reopenedAtMs[slot].length <= MOST_REOPENINGS) return void showRecording(path, slot);
  closeRecording(slot);
  useRecordings.setState({ [slot]: { path, open: null, fault: messageOf(error) } });
}

/** Does `work` on a handle of its own, once all of the recording has been read. */
export async function withRecording<Result>(
  path: string,
  work: (handle: number) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  let open = await recordingsApi().openRecording(path);
  try {
    while (open.progress < 1 && signal?.aborted !== true) open = await recordingsApi().readRecording(open.handle);
    signal?.throwIfAborted();
    return await work(open.handle);
  } finally {
    release(open);
  }
}

function release(open: OpenRecording | null | undefined): void {
  // If the host or its reader has gone, so has the handle.
  if (open)
    void recordingsApi()
      .closeRecording(open.handle)
      .catch(() => undefined);
}
