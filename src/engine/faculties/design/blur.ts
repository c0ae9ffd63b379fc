/**
 * Tells the errors of sight from changes in the things.
 *
 * Invariant: where sight is exact, every margin is 0 and every reading passes as it is.
 */
import { median } from 'es-toolkit';
import { distance, lengthOf, minus, plus, times, ZERO, type Vector } from '../../terms/space.ts';
import type { Seen } from '../body.ts';

/** In standard deviations. An error in three dimensions is greater about once in 60,000 readings. */
const UNLIKELY = 5;
/** The median distance between two readings of one vector, in standard deviations. */
const MEDIAN_FLICKER = 2.175;
const MOST_FLICKERS = 60;
/** A mean follows a slow drift, since it never rests on more readings than these. */
const MOST_READINGS = 12;

const farness = ({ place }: Seen): number => Math.max(1, lengthOf(place));

/** How far sight errs, judged by how colours flicker from frame to frame. The median ignores one that really changes. */
export class Blur {
  private flickers: number[] = [];
  private before: readonly Seen[] = [];
  private atOneMetre = 0;

  see(things: readonly Seen[]): void {
    const fresh = things.flatMap((seen) => {
      const earlier = this.before.find(({ track }) => track === seen.track);
      return earlier ? distance(earlier.color, seen.color) / farness(seen) : [];
    });
    this.before = things;
    if (fresh.length === 0) return;
    this.flickers = [...this.flickers, ...fresh].slice(-MOST_FLICKERS);
    this.atOneMetre = median(this.flickers) / MEDIAN_FLICKER;
  }

  /** A reading of it may be this far off by chance. */
  marginOf(seen: Seen): number {
    return UNLIKELY * this.atOneMetre * farness(seen);
  }
}

/** The mean of the readings since the last that was too far off to be an error. */
export class Steadied {
  private mean = ZERO;
  private weight = 0;

  add(reading: Vector, margin: number): Vector {
    if (margin === 0) {
      this.forget();
      return reading;
    }
    const own = margin ** -2;
    const isAlike = this.weight > 0 && distance(reading, this.mean) ** 2 < 1 / own + 1 / this.weight;
    this.weight = own + (isAlike ? Math.min(this.weight, MOST_READINGS * own) : 0);
    this.mean = plus(this.mean, times(minus(reading, this.mean), own / this.weight));
    return this.mean;
  }

  forget(): void {
    this.weight = 0;
  }
}
