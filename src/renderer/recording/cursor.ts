/** The one time cursor. It follows the end of the current recording until the user seeks. */
import { clamp } from 'es-toolkit';
import { create } from 'zustand';
import { useRecordings } from './recording.ts';

export interface Cursor {
  readonly atUs: number;
  readonly isFollowing: boolean;
}

export const useCursor = create<Cursor>(() => ({ atUs: 0, isFollowing: true }));

/** Stays within the recording. */
export function seek(atUs: number): void {
  const { startUs = 0, endUs = 0 } = useRecordings.getState().current?.open ?? {};
  useCursor.setState({ atUs: clamp(Math.round(atUs), startUs, endUs), isFollowing: false });
}

export function followEnd(): void {
  useCursor.setState({ atUs: useRecordings.getState().current?.open?.endUs ?? 0, isFollowing: true });
}

let shownPath: string | undefined;

useRecordings.subscribe(({ current }) => {
  if (current === null) return;
  const { atUs, isFollowing } = useCursor.getState();
  if (current.path !== shownPath) followEnd();
  shownPath = current.path;
  const { open } = current;
  if (!open?.isReady) return;
  // A recording that has lost its oldest events is read anew, and meanwhile its end is not the run's.
  if (isFollowing && open.endUs > atUs) followEnd();
  else if (useCursor.getState().atUs < open.startUs) useCursor.setState({ atUs: open.startUs });
});
