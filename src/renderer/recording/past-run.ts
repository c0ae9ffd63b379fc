/** Showing a run other than the window's latest, and coming back. */
import { create } from 'zustand';
import { closeRecording, showRecording, useRecordings } from './recording.ts';

/** `latest` is the recording of the run that this window started last, and `past` the one shown in its place. */
export const usePastRun = create<{ past: string | null; latest: string | null }>(() => ({ past: null, latest: null }));

useRecordings.subscribe(({ current }) => {
  const { past, latest } = usePastRun.getState();
  // What the user has not opened is a run that has just started.
  if (current === null || current.path === past || (past === null && current.path === latest)) return;
  usePastRun.setState({ past: null, latest: current.path });
});

/** Every panel then shows it. A run that is under way goes on. */
export function openRun(path: string): void {
  const { current, compared } = useRecordings.getState();
  if (path === compared?.path) closeRecording('compared');
  if (path === current?.path && current.fault === null) return;
  closeRecording();
  usePastRun.setState(({ latest }) => ({ past: path === latest ? null : path }));
  void showRecording(path);
}

export function leavePastRun(): void {
  const { past, latest } = usePastRun.getState();
  if (past === null) return;
  closeRecording('compared');
  if (latest === null) closeRuns();
  else openRun(latest);
}

/** For a recording that is about to go. */
export function forgetRun(path: string): void {
  const { current, compared } = useRecordings.getState();
  if (path === usePastRun.getState().latest) usePastRun.setState({ latest: null });
  if (path === compared?.path) closeRecording('compared');
  if (path !== current?.path) return;
  if (usePastRun.getState().past === null) closeRuns();
  else leavePastRun();
}

export function closeRuns(): void {
  closeRecording();
  closeRecording('compared');
  usePastRun.setState({ past: null, latest: null });
}
