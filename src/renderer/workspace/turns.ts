import { Mutex } from 'es-toolkit';

const disk = new Mutex();

/** Saves and re-reads take turns, so that the window never mistakes its own save for someone else's. */
export async function inTurn<Result>(action: () => Promise<Result>): Promise<Result> {
  await disk.acquire();
  return action().finally(() => disk.release());
}
