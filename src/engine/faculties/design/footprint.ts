/** The floor that a thing covers, and how far it can slide before it meets another. */
import { AXES, distance, dot, minus, plus, times, unit, vector, type Vector } from '../../terms/space.ts';

export interface Footprint {
  /** On the floor. */
  readonly centre: Vector;
  /** The direction of `half.x`. */
  readonly axis: Vector;
  readonly half: Vector;
  readonly isRound: boolean;
}

/** Things that only graze each other slide past. */
const GRAZE = 0.012;

export const flat = ({ x, y }: Vector): Vector => vector(x, y, 0);
export const leftOf = ({ x, y }: Vector): Vector => vector(-y, x, 0);
export const heading = (angle: number): Vector => vector(Math.cos(angle), Math.sin(angle), 0);
export const ahead = (from: Vector, direction: Vector, far: number): Vector => plus(from, times(direction, far));

export function disc(centre: Vector, radius: number): Footprint {
  return { centre: flat(centre), axis: AXES[0], half: vector(radius, radius, 0), isRound: true };
}

export function strip(from: Vector, to: Vector, halfWidth: number): Footprint {
  const length = distance(from, to);
  const axis = length > 0 ? unit(minus(to, from)) : AXES[0];
  return { centre: times(plus(from, to), 0.5), axis, half: vector(length / 2, halfWidth, 0), isRound: false };
}

/** From its centre to its furthest point in a unit direction. */
export function extentOf({ axis, half, isRound }: Footprint, { x, y }: Vector): number {
  return isRound ? half.x : half.x * Math.abs(axis.x * x + axis.y * y) + half.y * Math.abs(axis.x * y - axis.y * x);
}

/** The directions along which the two might be told apart. */
function partingsOf(a: Footprint, b: Footprint): Vector[] {
  const between = minus(b.centre, a.centre);
  const partings = [between.x === 0 && between.y === 0 ? AXES[0] : unit(between)];
  if (!a.isRound) partings.push(a.axis, leftOf(a.axis));
  if (!b.isRound) partings.push(b.axis, leftOf(b.axis));
  return partings;
}

function gapOn(a: Footprint, b: Footprint, normal: Vector): number {
  const apart = (b.centre.x - a.centre.x) * normal.x + (b.centre.y - a.centre.y) * normal.y;
  return Math.abs(apart) - extentOf(a, normal) - extentOf(b, normal);
}

/** Never more than the true gap, and negative if they overlap. */
export function gapBetween(a: Footprint, b: Footprint): number {
  let gap = -Infinity;
  for (const normal of partingsOf(a, b)) gap = Math.max(gap, gapOn(a, b, normal));
  return gap;
}

/** How far `mover` can go in a unit direction before it touches `other`. Infinity if it passes by, or is leaving it. */
export function freeRun(mover: Footprint, direction: Vector, other: Footprint): number {
  if (gapOn(mover, other, leftOf(direction)) > -GRAZE) return Infinity;
  const offset = minus(other.centre, mover.centre);
  if (dot(offset, direction) <= 0) return Infinity;
  let enters = 0;
  for (const normal of [...partingsOf(mover, other), direction]) {
    const closing = dot(direction, normal) * Math.sign(dot(offset, normal));
    const gap = gapOn(mover, other, normal);
    if (closing < 0.05 && gap > -GRAZE) return Infinity;
    if (closing >= 0.05) enters = Math.max(enters, gap / closing);
  }
  return enters;
}
