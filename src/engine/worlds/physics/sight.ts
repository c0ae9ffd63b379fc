/** What an eye can see: whatever has a part within its cone, with nothing solid in between. */
import { Body, type Visible } from './body.ts';
import { entryOf, fromOwn, samplesOf } from './solids.ts';
import { clamp, distance, dot, lengthOf, minus, times, type Vector } from '../../terms/space.ts';

export interface Cone {
  readonly eye: Vector;
  readonly axis: Vector;
  /** From the axis to the edge. */
  readonly angle: number;
  readonly range: number;
}

export class Sight {
  /** Those that may be in the cone, by the sphere round each. */
  private readonly candidates: Visible[];
  private readonly screens: Visible[];
  private readonly leastCosine: number;

  /** `samples` keeps the points of each solid from one frame to the next. What is `held` hides nothing. */
  constructor(
    readonly cone: Cone,
    things: readonly Visible[],
    held: Visible | undefined,
    private readonly samples: WeakMap<Vector, Vector[]>,
  ) {
    this.leastCosine = Math.cos(Math.min(Math.PI, cone.angle));
    this.candidates = things.filter(({ centre, half }) => {
      const [offset, radius] = [minus(centre, cone.eye), lengthOf(half)];
      const far = lengthOf(offset);
      if (far <= radius) return true;
      const aside = Math.acos(clamp(dot(offset, cone.axis) / far, 1)) - Math.asin(radius / far);
      return far - radius <= cone.range && aside <= cone.angle;
    });
    this.screens = this.candidates.filter((each) => each instanceof Body && each.isSolid && each !== held);
  }

  visible(): Visible[] {
    return this.candidates.filter((thing) => {
      if (!this.samples.has(thing.half)) this.samples.set(thing.half, samplesOf(thing));
      return this.samples.get(thing.half)!.some((sample) => this.sees(thing, fromOwn(thing, sample)));
    });
  }

  /** Whether the way to a point of the thing is clear. */
  sees(thing: Visible, point: Vector): boolean {
    const { eye, axis, range } = this.cone;
    const far = distance(point, eye);
    const direction = times(minus(point, eye), 1 / far);
    if (far > range || dot(direction, axis) < this.leastCosine) return false;
    const surface = Math.min(far, entryOf(thing, eye, direction)) - 1e-4;
    return this.screens.every((screen) => screen === thing || entryOf(screen, eye, direction) >= surface);
  }

  /** What a beam in a unit direction meets first. Nothing outside the cone, nor for the floor. */
  beam(direction: Vector): { thing: Visible; far: number } | undefined {
    const { eye, axis, range } = this.cone;
    if (dot(direction, axis) < this.leastCosine) return undefined;
    let first: { thing: Visible; far: number } | undefined;
    for (const thing of this.candidates) {
      const far = entryOf(thing, eye, direction);
      if (far < (first?.far ?? range)) first = { thing, far };
    }
    return first;
  }
}
