/** The engine's limits count things, and a small heap can fill before any is met. V8 would then abort the process. */
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { MEGABYTE } from '../engine/settings/file-limits.ts';

/** V8's limit includes this much for new objects, which is no room for those that last. */
const YOUNG_BYTES = 48 * MEGABYTE;
/** Shares of the heap: in use, garbage included, and alive after a collection. V8 gives up from 0.8 on. */
const [SUSPECT, FULL] = [0.72, 0.65];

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
