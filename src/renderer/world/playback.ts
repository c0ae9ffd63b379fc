/** Moves the time cursor through the recording by itself, since most runs are over too soon to be watched. */
import { clamp } from 'es-toolkit';
import { create } from 'zustand';
import { MILLISECOND_US } from '../../engine/terms/time.ts';
import { followEnd, seek, useCursor } from '../recording/cursor.ts';
import { useRecordings } from '../recording/recording.ts';
import { usePace } from '../run/pace.ts';

const TICK_MS = 40;
/** Unless the toolbar has a speed, a short run is slowed down to take about this long. */
const WATCHABLE_US = 6_000_000;
const SLOWEST = 0.15;

/** `speed` is null unless it plays. */
export const usePlayback = create<{ speed: number | null }>(() => ({ speed: null }));

let stop: (() => void) | undefined;

export function togglePlaying(): void {
  if (stop) return stop();
  const { path, open } = useRecordings.getState().current ?? {};
  if (!open) return;
  const speed = usePace.getState().speed ?? clamp((open.endUs - open.startUs) / WATCHABLE_US, SLOWEST, 1);
  const { atUs } = useCursor.getState();
  seek(atUs >= open.endUs ? open.startUs : atUs);
  const [fromUs, fromMs] = [useCursor.getState().atUs, performance.now()];
  let soughtUs = fromUs;
  const timer = setInterval(() => {
    const { current } = useRecordings.getState();
    // Whoever else moves the cursor takes it over.
    if (current?.path !== path || useCursor.getState().atUs !== soughtUs) return stop?.();
    soughtUs = fromUs + Math.round((performance.now() - fromMs) * speed) * MILLISECOND_US;
    if (soughtUs < (current?.open?.endUs ?? 0)) return seek(soughtUs);
    followEnd();
    stop?.();
  }, TICK_MS);
  stop = () => {
    clearInterval(timer);
    stop = undefined;
    usePlayback.setState({ speed: null });
  };
  usePlayback.setState({ speed });
}
