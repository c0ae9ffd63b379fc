/** One object of the structural level: a partial structural network of surfaces, and what follows from their views. */
import { meanBy } from 'es-toolkit';
import type { Word } from '../../language/faculties/design.ts';
import { distance, Frame, lengthOf, times, vector, wrapped, ZERO, type Vector } from '../../terms/space.ts';
import type { Seen } from '../body.ts';
import { Steadied } from './blur.ts';
import { flat, heading } from './footprint.ts';
import type { Piece } from './layout.ts';
import type { Element, Surface } from './surfaces.ts';

/** In metres a second. */
const STILL = 0.025;
/** After so many looks it makes do with the outline of a thing whose surfaces it cannot get to see. */
const MOST_LOOKS = 4;
const HUES: readonly Word<'colour'>[] = [
  'red',
  'orange',
  'yellow',
  'green',
  'green',
  'green',
  'cyan',
  'blue',
  'blue',
  'purple',
  'purple',
  'red',
];

const isSide = ({ z }: Vector): boolean => z < 0.9;
const isEnd = ({ x }: Vector): boolean => Math.abs(x) > 0.8;
const isFlank = ({ y }: Vector): boolean => Math.abs(y) > 0.8;

export function colourWord({ x: r, y: g, z: b }: Vector): Word<'colour'> {
  const [least, most] = [Math.min(r, g, b), Math.max(r, g, b)];
  if (most - least < 0.15) return least > 0.85 ? 'white' : most < 0.15 ? 'black' : 'grey';
  const turns = Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) / (2 * Math.PI);
  return HUES[(Math.round(turns * HUES.length) + HUES.length) % HUES.length]!;
}

export class Thing {
  readonly colour: Word<'colour'>;
  surfaces: readonly Surface[] = [];
  looks = 0;
  /** It has been looked at from where the body stands, so there is no more to see from here. */
  isStale = false;
  /** In the axes of the place where the body first stood, as is all that follows. */
  place = ZERO;
  motion = ZERO;
  facing = 0;
  isInView = true;
  /** It may not be where it was last seen. */
  isLost = false;
  /** The speed up to which it counts as still. */
  tremor = STILL;
  /** It would not come to rest, and is no longer waited for. */
  isRestless = false;
  /** The thing at the other end of its coil. */
  tiedTo: Thing | undefined;
  /** Where it comes back to, if it is thought to. */
  rest: Vector | undefined;
  private readonly steadied = { place: new Steadied(), size: new Steadied(), color: new Steadied() };

  constructor(
    readonly id: number,
    /** As it last looked. */
    public seen: Seen,
  ) {
    this.colour = colourWord(seen.color);
  }

  get name(): string {
    return `${this.colour} ${this.seen.shape}`;
  }

  get isCoil(): boolean {
    return this.seen.shape === 'coil';
  }

  get isMoving(): boolean {
    return this.isInView && !this.isRestless && !this.isCoil && lengthOf(this.motion) > this.tremor;
  }

  /** Its surfaces tell its extent: it has been seen from both its axes, or from the side if it is round. */
  get isMeasured(): boolean {
    const shows = (faces: (normal: Vector) => boolean): boolean =>
      this.surfaces.some(({ elements }) => elements.some(({ view }) => faces(view.normal)));
    return this.seen.facing === undefined ? shows(isSide) : shows(isEnd) && shows(isFlank);
  }

  get lacksSurfaces(): boolean {
    return !this.isCoil && this.looks < MOST_LOOKS && !this.isMeasured;
  }

  /** Its own axes, within those of the body. */
  axesFrom(pose: Frame): Frame {
    return new Frame(pose.ownPlace(this.place), this.facing - pose.heading);
  }

  /** `margin` is how far off a reading may be by chance. */
  follow(reading: Seen, pose: Frame, margin: number): void {
    const { place, size, color } = this.steadied;
    const seen = { ...reading, size: size.add(reading.size, margin), color: color.add(reading.color, margin) };
    const isStill = lengthOf(seen.motion) < margin;
    if (!isStill) place.forget();
    // It has fallen on another side.
    if (distance(seen.size, this.seen.size) > 0.05 + margin) this.forgetSurfaces();
    this.seen = seen;
    this.place = place.add(pose.worldPlace(seen.place), margin);
    this.motion = isStill ? ZERO : pose.worldDirection(seen.motion);
    if (seen.facing !== undefined) this.facing += wrapped(seen.facing + pose.heading - this.facing, Math.PI);
    this.isInView = true;
    this.isLost = false;
  }

  forgetSurfaces(): void {
    this.surfaces = [];
    this.looks = 0;
    this.isStale = false;
  }

  piece(): Piece {
    const { id, name, colour, place, rest, seen } = this;
    const half = this.halfSize();
    const [long, short] = [Math.max(half.x, half.y), Math.min(half.x, half.y)];
    const form = long > 2.5 * short ? 'thin' : half.z > 1.6 * long ? 'tall' : 'squat';
    const litres = 8000 * half.x * half.y * half.z;
    const bulk = litres < 5 ? 'small' : litres < 30 ? 'middling' : 'large';
    return {
      id,
      name,
      traits: { shape: seen.shape, form, bulk, colour },
      centre: flat(place),
      axis: heading(this.facing),
      half,
      isRound: seen.facing === undefined,
      top: place.z + half.z,
      tiedTo: this.tiedTo?.id,
      rest,
    };
  }

  private halfSize(): Vector {
    const { size, shape, facing } = this.seen;
    if (!this.isMeasured) return vector(size.x / 2, size.y / 2, size.z / 2);
    const views = this.views.map(({ point, normal }) => ({
      point: vector(point.x, point.y, point.z - this.place.z),
      normal,
    }));
    const mean = (faces: (normal: Vector) => boolean, measure: (point: Vector) => number): number =>
      meanBy(
        views.filter(({ normal }) => faces(normal)),
        ({ point }) => measure(point),
      );
    if (shape === 'sphere')
      return times(
        vector(1, 1, 1),
        mean(() => true, lengthOf),
      );
    const height = Math.max(...views.map(({ point }) => Math.abs(point.z)));
    if (facing === undefined) {
      const radius = mean(isSide, (point) => lengthOf(flat(point)));
      return vector(radius, radius, height);
    }
    return vector(
      mean(isEnd, ({ x }) => Math.abs(x)),
      mean(isFlank, ({ y }) => Math.abs(y)),
      height,
    );
  }

  private get views(): Element['view'][] {
    return this.surfaces.flatMap(({ elements }) => elements.map(({ view }) => view));
  }
}
