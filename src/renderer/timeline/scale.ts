/** The arithmetic of time against pixels. */
import { clamp } from 'es-toolkit';
import type { Resolution } from '../../engine/run/recording/timeline/track.ts';

export interface Range {
  readonly fromUs: number;
  readonly toUs: number;
}

export interface Scale extends Range {
  readonly width: number;
}

/** The height of a row, of which a plot takes two. */
export const UNIT_PX = 18;

const SHORTEST_US = 100;
const LEAST_BUCKET_PX = 2;
/** Fetches cover whole tiles, and at least half of one more on each side, so most steps of a pan fetch nothing. */
const TILE_BUCKETS = 128;
const LEAST_TICK_PX = 72;

export function xOf({ fromUs, toUs, width }: Scale, atUs: number): number {
  return ((atUs - fromUs) / (toUs - fromUs)) * width;
}

export function timeAt({ fromUs, toUs, width }: Scale, x: number): number {
  return fromUs + (x / width) * (toUs - fromUs);
}

/** With a margin, so that what happens first or last is not cut in half. */
export function wholeRange(startUs: number, endUs: number): Range {
  const spanUs = Math.max(endUs - startUs, SHORTEST_US);
  return { fromUs: startUs - spanUs / 50, toUs: startUs + spanUs + spanUs / 30 };
}

/** A range of that span that lies within `whole`, or null if it would take in all of it. */
export function fitted(fromUs: number, spanUs: number, whole: Range): Range | null {
  if (spanUs >= whole.toUs - whole.fromUs) return null;
  const start = clamp(fromUs, whole.fromUs, whole.toUs - spanUs);
  return { fromUs: start, toUs: start + spanUs };
}

/** `aroundUs` keeps its place on the screen. */
export function zoomed({ fromUs, toUs }: Range, factor: number, aroundUs: number, whole: Range): Range | null {
  const spanUs = Math.max((toUs - fromUs) / factor, SHORTEST_US);
  return fitted(aroundUs - ((aroundUs - fromUs) / (toUs - fromUs)) * spanUs, spanUs, whole);
}

export function resolutionOf({ fromUs, toUs, width }: Scale): Resolution {
  const bucketUs = 2 ** Math.max(0, Math.ceil(Math.log2(((toUs - fromUs) / width) * LEAST_BUCKET_PX)));
  const tileUs = bucketUs * TILE_BUCKETS;
  return {
    fromUs: Math.floor(fromUs / tileUs - 0.5) * tileUs,
    toUs: Math.ceil(toUs / tileUs + 0.5) * tileUs,
    bucketUs,
  };
}

/** Round times, far enough apart to be labelled. */
export function ticksOf({ fromUs, toUs, width }: Scale): number[] {
  // A time that is exact to the microsecond takes more room.
  const leastPx = toUs > 1e5 * (toUs - fromUs) ? 1.5 * LEAST_TICK_PX : LEAST_TICK_PX;
  const leastUs = Math.max(1, ((toUs - fromUs) / width) * leastPx);
  const power = 10 ** Math.floor(Math.log10(leastUs));
  const stepUs = power * ([1, 2, 5].find((factor) => factor * power >= leastUs) ?? 10);
  const first = Math.max(0, Math.ceil(fromUs / stepUs));
  return Array.from({ length: Math.floor(toUs / stepUs) - first + 1 }, (_, index) => (first + index) * stepUs);
}
