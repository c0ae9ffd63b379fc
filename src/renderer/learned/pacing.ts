import { delay } from 'es-toolkit';

/** So at most a quarter of the time goes to the work, however slow it is. */
const REST_PER_WORK = 3;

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
        await delay(Math.max(leastRestMs, REST_PER_WORK * (performance.now() - startMs)));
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
