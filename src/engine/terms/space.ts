/** Vectors and rotations. z is up, and a heading is anticlockwise from x. */

export type Vector = Readonly<{ x: number; y: number; z: number }>;
export type Rotation = Readonly<{ w: number; x: number; y: number; z: number }>;

export const vector = (x: number, y: number, z: number): Vector => ({ x, y, z });
export const ZERO = vector(0, 0, 0);
export const AXES = [vector(1, 0, 0), vector(0, 1, 0), vector(0, 0, 1)] as const;
export const UNTURNED: Rotation = { w: 1, x: 0, y: 0, z: 0 };

export const plus = (a: Vector, b: Vector): Vector => vector(a.x + b.x, a.y + b.y, a.z + b.z);
export const minus = (a: Vector, b: Vector): Vector => vector(a.x - b.x, a.y - b.y, a.z - b.z);
export const times = (a: Vector, k: number): Vector => vector(a.x * k, a.y * k, a.z * k);
export const dot = (a: Vector, b: Vector): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const lengthOf = (a: Vector): number => Math.sqrt(dot(a, a));
export const distance = (a: Vector, b: Vector): number => lengthOf(minus(a, b));
export const unit = (a: Vector): Vector => times(a, 1 / (lengthOf(a) || 1));
export const clamp = (x: number, most: number): number => Math.max(-most, Math.min(most, x));

/** To a tenth of a millimetre, and never −0. */
export function rounded(x: number): number {
  return Math.round(x * 1e4) / 1e4 + 0;
}

/** No longer than `most`. */
export function capped(a: Vector, most: number): Vector {
  const length = lengthOf(a);
  return length > most ? times(a, most / length) : a;
}

export function rotate({ w, x, y, z }: Rotation, a: Vector): Vector {
  const tx = 2 * (y * a.z - z * a.y);
  const ty = 2 * (z * a.x - x * a.z);
  const tz = 2 * (x * a.y - y * a.x);
  return vector(a.x + w * tx + y * tz - z * ty, a.y + w * ty + z * tx - x * tz, a.z + w * tz + x * ty - y * tx);
}

export const inverse = ({ w, x, y, z }: Rotation): Rotation => ({ w, x: -x, y: -y, z: -z });

/** `b`, and then `a`. */
export function compose(a: Rotation, b: Rotation): Rotation {
  return {
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
  };
}

/** Takes the x axis to that heading, rising by `slope`. */
export function aimed(heading: number, slope: number = 0): Rotation {
  const turn = { w: Math.cos(heading / 2), x: 0, y: 0, z: Math.sin(heading / 2) };
  return slope === 0 ? turn : compose(turn, { w: Math.cos(slope / 2), x: 0, y: -Math.sin(slope / 2), z: 0 });
}

export const bearingOf = ({ x, y }: Vector): number => Math.atan2(y, x);
export const headingOf = (rotation: Rotation): number => bearingOf(rotate(rotation, AXES[0]));

/** Takes the x axis to that direction. */
export function along(direction: Vector): Rotation {
  return aimed(bearingOf(direction), Math.asin(clamp(unit(direction).z, 1)));
}

/** The angle that is the same but for whole periods, and nearest to 0. */
export function wrapped(angle: number, period: number = 2 * Math.PI): number {
  return angle - period * Math.round(angle / period);
}

/** An actor's own axes: x ahead, y to the left and z up, from the floor under it. */
export class Frame {
  readonly origin: Vector;
  private readonly turn: Rotation;
  private readonly back: Rotation;

  constructor(
    centre: Vector,
    readonly heading: number,
  ) {
    this.origin = vector(centre.x, centre.y, 0);
    this.turn = aimed(heading);
    this.back = inverse(this.turn);
  }

  ownDirection(direction: Vector): Vector {
    return rotate(this.back, direction);
  }

  ownPlace(place: Vector): Vector {
    return this.ownDirection(minus(place, this.origin));
  }

  worldDirection(direction: Vector): Vector {
    return rotate(this.turn, direction);
  }

  worldPlace(place: Vector): Vector {
    return plus(this.origin, this.worldDirection(place));
  }
}
