/** A thing as the map has it. It is known again by its looks and its spot, since sight gives no identity. */
import type { SavedPart } from '../../language/faculties/concepts.ts';
import { distance, lengthOf, minus, plus, rounded, times, vector, wrapped } from '../../terms/space.ts';
import type { Frame, Vector } from '../../terms/space.ts';
import type { Seen } from '../body.ts';
import type { Match } from './objects.ts';
import { Prototype } from './prototype.ts';
import { onFloor, type Block } from './ways.ts';

/** In metres: what is smaller fits the hand, and what is lower can be walked over or seen over. */
const [HANDY, FLAT, LOW] = [0.4, 0.035, 0.3];
/** In metres a second. */
const AT_REST = 0.1;
/** A thing that has gone further from its spot has been moved. */
const SHIFT = 0.2;

export const pointOf = ([x = 0, y = 0, z = 0]: readonly number[]): Vector => vector(x, y, z);
export const savedPoint = ({ x, y }: Vector): number[] => [rounded(x), rounded(y)];

export class Part {
  /** In this frame. */
  seen: Seen | undefined;
  /** For how many frames running it should have been in view, and was not. */
  misses = 0;
  /** For how many frames it has been in view in all, and out of view since. One that is loaded was seen long enough. */
  readonly frames = { seen: Infinity, unseen: 0 };
  /** What eating or touching it is expected to do. */
  effect: Match | undefined;
  /** Until this frame it is left alone, since an attempt on it has failed. */
  shunnedUntil = 0;
  /** How much the looks so far count against the next. */
  private weight = 1;
  at: Vector;

  constructor(
    readonly shape: string,
    public size: Vector,
    public color: Vector,
    public facing: number,
    /** Where it has been found, each time that it came into view. */
    readonly spot: Prototype,
  ) {
    this.at = pointOf(spot.means);
  }

  static sighted(seen: Seen, pose: Frame): Part {
    const { x, y } = pose.worldPlace(seen.place);
    const part = new Part(seen.shape, seen.size, seen.color, 0, Prototype.of([[x, y]]));
    part.weight = part.frames.seen = 0;
    return part;
  }

  static load([shape, size, color, facing, spot]: SavedPart): Part {
    return new Part(shape, pointOf(size), pointOf(color), facing, Prototype.load(spot));
  }

  save(): SavedPart {
    const parts = ({ x, y, z }: Vector): number[] => [x, y, z].map(rounded);
    const [count, , squares] = this.spot.save();
    return [
      this.shape,
      parts(this.size),
      parts(this.color),
      rounded(this.facing),
      [count, savedPoint(this.at), squares],
    ];
  }

  get isHandy(): boolean {
    return Math.max(this.size.x, this.size.z) < HANDY && this.shape !== 'coil';
  }

  get isObstacle(): boolean {
    return this.size.z > FLAT;
  }

  get isScreen(): boolean {
    return this.size.z > LOW;
  }

  get isActor(): boolean {
    return this.seen?.readings.has('arm') === true;
  }

  /** In view, and not moving by more than sight can err. */
  get isAtRest(): boolean {
    return this.seen !== undefined && lengthOf(this.seen.motion) < AT_REST + 0.03 * lengthOf(this.seen.place);
  }

  block(margin: number): Block {
    return { at: this.at, half: times(this.size, 0.5), cos: Math.cos(this.facing), sin: Math.sin(this.facing), margin };
  }

  /** `far` is how far off the other was seen. */
  looksLike({ shape, size, color }: Pick<Part, 'shape' | 'size' | 'color'>, far: number): boolean {
    const isSameSize = distance(size, this.size) < 0.1 * lengthOf(size) + 0.02 * far;
    return shape === this.shape && isSameSize && distance(color, this.color) < 0.06 + 0.03 * far;
  }

  /** Whether a thing that has just come into view is this one. */
  couldBe(seen: Seen, pose: Frame): boolean {
    const far = lengthOf(seen.place);
    return distance(onFloor(pose.worldPlace(seen.place)), this.at) < SHIFT + 0.02 * far && this.looksLike(seen, far);
  }

  /** What is near is seen better, and counts for more. */
  see(seen: Seen, pose: Frame, isFound: boolean): void {
    const at = onFloor(pose.worldPlace(seen.place));
    const far = Math.max(1, lengthOf(seen.place));
    if (isFound) this.spot.add([at.x, at.y]);
    this.seen = seen;
    this.misses = this.frames.unseen = 0;
    this.frames.seen++;
    this.weight = Math.min(this.weight, isFound ? 1 : 4) + far ** -2;
    const share = far ** -2 / this.weight;
    const blend = (old: Vector, now: Vector): Vector => plus(old, times(minus(now, old), share));
    const hasMoved = !this.isAtRest || distance(at, this.at) > 0.04 * far;
    this.at = hasMoved ? at : blend(this.at, at);
    this.size = blend(this.size, seen.size);
    this.color = blend(this.color, seen.color);
    const turn = seen.facing === undefined ? 0 : wrapped(pose.heading + seen.facing - this.facing, Math.PI);
    this.facing += (hasMoved ? 1 : share) * turn;
  }
}
