import { clamp, delay } from 'es-toolkit';

const REST_PER_WORK = 3;
/** Work that took long may only have waited its turn. */
const LONGEST_REST_MS = 1500;

/** Gives a function that asks for `work`. It starts at once if it has rested, and else once more after the rest. */
export function paced(work: () => Promise<void>, leastRestMs: number): () => void {
  let [isBusy, isWanted] = [false, false];
  const loop = async (): Promise<void> => {
    isBusy = true;
    try {
      while (isWanted) {
        isWanted = false;
        const startMs = performance.now();
        await work();
        await delay(clamp(REST_PER_WORK * (performance.now() - startMs), leastRestMs, LONGEST_REST_MS));
      }
    } finally {
      isBusy = false;
    }
  };
  return () => {
    isWanted = true;
    if (!isBusy) void loop();
  };
}
