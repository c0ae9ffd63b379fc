/** The automatic recordings, as the window last saw them. */
import { create } from 'zustand';
import type { RecordingInfo } from '../../protocol/recordings.ts';
import { messageOf } from '../../protocol/rpc.ts';
import { showPanel } from '../shell/layout.ts';
import { attempt, notify } from '../shell/notices.ts';
import { currentPath, useWorkspace, type Workspace } from '../workspace/workspace.ts';
import { forgetRun, openRun } from './past-run.ts';
import { recordingsApi, showRecording } from './recording.ts';

interface Shelf {
  /** Newest first. Null until they have been listed. */
  readonly runs: readonly RecordingInfo[] | null;
  readonly fault: string | null;
}

export const useShelf = create<Shelf>(() => ({ runs: null, fault: null }));

let listings = 0;

export async function refreshShelf(): Promise<readonly RecordingInfo[]> {
  const turn = ++listings;
  try {
    const runs = await recordingsApi().listRecordings();
    if (turn === listings) useShelf.setState({ runs, fault: null });
    return runs;
  } catch (error) {
    useShelf.setState({ fault: messageOf(error) });
    return [];
  }
}

export function isOfProject({ about }: RecordingInfo, workspace: Workspace = useWorkspace.getState()): boolean {
  return about !== null && currentPath(about.seed, workspace).startsWith(`${workspace.folder}/`);
}

/** The last run of the same seed before this one. */
export function previousRun({ about }: RecordingInfo, runs: readonly RecordingInfo[]): RecordingInfo | undefined {
  if (about === null) return undefined;
  const seed = currentPath(about.seed);
  return runs.find(
    ({ about: other }) => other && other.startedAtMs < about.startedAtMs && currentPath(other.seed) === seed,
  );
}

export async function compareWithPrevious(run: RecordingInfo): Promise<void> {
  const previous = previousRun(run, await refreshShelf());
  if (previous === undefined) return notify('info', 'This Masterplan has no earlier run. Run it again to have two.');
  openRun(run.path);
  compareWithShown(previous);
}

export function compareWithShown({ path }: RecordingInfo): void {
  showPanel('recordings');
  void showRecording(path, 'compared');
}

export async function deleteRun({ path }: RecordingInfo): Promise<void> {
  forgetRun(path);
  await attempt('Cannot delete the recording', recordingsApi().deleteRecording(path));
  await refreshShelf();
}
