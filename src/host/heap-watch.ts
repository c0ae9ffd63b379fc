/** The engine's limits count things, and a small heap can fill before any is met. V8 would then abort the process. */
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { MEGABYTE } from '../engine/settings/file-limits.ts';
import { InputError } from './target/input-error.ts';

/** V8's limit includes this much for new objects, which is no room for those that last. */
const YOUNG_BYTES = 48 * MEGABYTE;
/** Shares of the heap: in use, garbage included, and alive after a collection. V8 gives up from 0.8 on. */
const [SUSPECT, FULL] = [0.72, 0.65];
/** These take a few megabytes at most, unless they are very large. */
const DEFINITIONS_PER_LOOK = 1024;
export const MORE_MEMORY = 'allow more with NODE_OPTIONS=--max-old-space-size=MEGABYTES';

function heapBytes(): number {
  return getHeapStatistics().heap_size_limit - YOUNG_BYTES;
}

export function heapMegabytes(): number {
  return Math.round(heapBytes() / MEGABYTE);
}

export function isHeapFull(): boolean {
  const share = (): number => getHeapStatistics().used_heap_size / heapBytes();
  if (share() < SUSPECT) return false;
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
  return share() > FULL;
}

/** For compiling and loading, which are not done in slices. */
export function watchMemory(definitions: number): void {
  if (definitions % DEFINITIONS_PER_LOOK !== DEFINITIONS_PER_LOOK - 1 || !isHeapFull()) return;
  throw new InputError(
    `The Masterplan does not fit in the memory limit of ${heapMegabytes()} MB. Make it smaller, or ${MORE_MEMORY}.`,
  );
}
