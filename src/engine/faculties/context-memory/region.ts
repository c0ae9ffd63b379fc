/** A perceptual class that has been learned: a box around where a policy was rewarded, and the places where it failed. */
import type { Point } from './memory.ts';

const MOST_FAILURES = 16;

export class Region {
  constructor(
    public low: Point,
    public high: Point,
    public failures: readonly Point[] = [],
  ) {}

  /** 1 in the box, and falling to 0 at `reach` from it. It is 0 too where a failure is nearer than the box. */
  activation(point: Point, reach: number): number {
    if (point.length !== this.low.length) return 0;
    const gap = gapTo(this.low, this.high, point);
    if (gap === 0) return 1;
    if (gap >= reach || this.failures.some((failure) => gapTo(failure, failure, point) <= gap)) return 0;
    return 1 - gap / reach;
  }

  /** It refuses if it would then cover a failure. */
  widen(point: Point): boolean {
    const low = this.low.map((least, at) => Math.min(least, point[at]!));
    const high = this.high.map((most, at) => Math.max(most, point[at]!));
    if (this.failures.some((failure) => gapTo(low, high, failure) === 0)) return false;
    [this.low, this.high] = [low, high];
    return true;
  }

  fence(failure: Point): void {
    this.failures = [...this.failures, failure].slice(-MOST_FAILURES);
  }
}

/** Along the axis on which it is greatest. */
function gapTo(low: Point, high: Point, point: Point): number {
  let gap = 0;
  for (let at = 0; at < point.length; at++) gap = Math.max(gap, low[at]! - point[at]!, point[at]! - high[at]!);
  return gap;
}
