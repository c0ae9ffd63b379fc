/** The geometry of spheres, boxes and cylinders, for sight and reach. It needs no step of the simulation to be right. */
import {
  along,
  AXES,
  clamp,
  distance,
  dot,
  inverse,
  lengthOf,
  minus,
  plus,
  rotate,
  times,
  unit,
  vector,
} from '../../terms/space.ts';
import type { Rotation, Vector } from '../../terms/space.ts';

export interface Solid {
  /** A coil is a box to the eye, and hides nothing. */
  readonly shape: 'sphere' | 'box' | 'cylinder' | 'coil';
  /** Half its size along its own axes. That of a cylinder is z. */
  readonly half: Vector;
  readonly centre: Vector;
  readonly rotation: Rotation;
}

const KEYS = ['x', 'y', 'z'] as const;

/** What is round takes the first part of its size as its diameter. */
export function halfOf(shape: Solid['shape'], { x, y, z }: Vector): Vector {
  return times(vector(x, shape === 'box' ? y : x, shape === 'sphere' ? x : z), 0.5);
}

/** It fills the gap between the two. */
export function coilBetween(from: Solid, to: Solid, thickness: number): Solid {
  const start = nearestPoint(from, to.centre);
  const end = nearestPoint(to, start);
  const half = times(vector(Math.max(0.01, distance(start, end)), thickness, thickness), 0.5);
  return { shape: 'coil', half, centre: times(plus(start, end), 0.5), rotation: along(minus(end, start)) };
}

function own({ centre, rotation }: Solid, point: Vector): Vector {
  return rotate(inverse(rotation), minus(point, centre));
}

export function fromOwn({ centre, rotation }: Solid, point: Vector): Vector {
  return plus(centre, rotate(rotation, point));
}

/** The point itself if it is inside. */
export function nearestPoint(solid: Solid, point: Vector): Vector {
  const { shape, half } = solid;
  const { x, y, z } = own(solid, point);
  if (shape === 'box' || shape === 'coil') {
    return fromOwn(solid, vector(clamp(x, half.x), clamp(y, half.y), clamp(z, half.z)));
  }
  const isBall = shape === 'sphere';
  const share = Math.min(1, half.x / lengthOf(vector(x, y, isBall ? z : 0)));
  return fromOwn(solid, vector(x * share, y * share, isBall ? z * share : clamp(z, half.z)));
}

/** How far along the unit `direction` a ray enters the solid. Infinity if it misses, or starts inside. */
export function entryOf(solid: Solid, from: Vector, direction: Vector): number {
  const { shape, half, centre } = solid;
  const [cx, cy, cz] = [centre.x - from.x, centre.y - from.y, centre.z - from.z];
  const closest = cx * direction.x + cy * direction.y + cz * direction.z;
  if (cx * cx + cy * cy + cz * cz - closest * closest > dot(half, half)) return Infinity;
  const [start, step] = [own(solid, from), rotate(inverse(solid.rotation), direction)];
  let [enters, leaves] = [-Infinity, Infinity];
  if (shape === 'sphere' || shape === 'cylinder') {
    const [p, d] = shape === 'sphere' ? [start, step] : [vector(start.x, start.y, 0), vector(step.x, step.y, 0)];
    const [a, b, c] = [dot(d, d), dot(p, d), dot(p, p) - half.x * half.x];
    const square = b * b - a * c;
    if (square < 0 || (a === 0 && c > 0)) return Infinity;
    if (a > 0) [enters, leaves] = [(-b - Math.sqrt(square)) / a, (-b + Math.sqrt(square)) / a];
  }
  for (let index = shape === 'sphere' ? 3 : shape === 'cylinder' ? 2 : 0; index < 3; index++) {
    const key = KEYS[index]!;
    const [one, other] = [(-half[key] - start[key]) / step[key], (half[key] - start[key]) / step[key]];
    enters = Math.max(enters, Math.min(one, other));
    leaves = Math.min(leaves, Math.max(one, other));
  }
  return enters >= 0 && enters <= leaves ? enters : Infinity;
}

/** At a point of its surface. */
export function normalAt(solid: Solid, point: Vector): Vector {
  const { shape, half, rotation } = solid;
  const at = own(solid, point);
  const gaps = KEYS.map((key) => half[key] - Math.abs(at[key]));
  const index = gaps.indexOf(Math.min(...gaps));
  if (shape === 'sphere') return rotate(rotation, unit(at));
  if (shape === 'cylinder' && gaps[2]! > 1e-6) return rotate(rotation, unit(vector(at.x, at.y, 0)));
  return rotate(rotation, times(AXES[index]!, Math.sign(at[KEYS[index]!])));
}

/** Points just within it, in its own axes, which stand for it when it is partly hidden: at most 0.5 m apart, or 25 in a row. */
export function samplesOf({ shape, half }: Solid): Vector[] {
  const row = (extent: number, share: number): number[] => {
    const gaps = Math.min(24, Math.ceil(extent * 4));
    return Array.from({ length: gaps + 1 }, (_, index) => extent * share * ((2 * index) / gaps - 1));
  };
  const [across, up] = shape === 'sphere' ? [0.55, 0.55] : [shape === 'cylinder' ? 0.68 : 0.95, 0.95];
  const thinnest = Math.min(half.x, half.y, half.z);
  // One layer stands for a wall.
  const layers = (extent: number, share: number): number[] =>
    extent === thinnest && extent * 8 < lengthOf(half) ? [0] : row(extent, share);
  const heights = half.z > 0.5 ? [up * half.z, 0, -up * half.z] : layers(half.z, up).reverse();
  const [xs, ys] = [layers(half.x, across), layers(half.y, across)];
  return [vector(0, 0, 0), ...heights.flatMap((z) => xs.flatMap((x) => ys.map((y) => vector(x, y, z))))];
}

export interface Face {
  readonly normal: Vector;
  readonly centre: Vector;
  /** In order round its edge. */
  readonly corners: readonly Vector[];
}

/** The faces of a box that are turned towards the eye. */
export function facesOf(solid: Solid, eye: Vector): Face[] {
  const { half, rotation } = solid;
  const at = own(solid, eye);
  return KEYS.flatMap((key, index) => {
    if (Math.abs(at[key]) <= half[key]) return [];
    const arm = (offset: number): Vector => times(AXES[(index + offset) % 3]!, half[KEYS[(index + offset) % 3]!]);
    const middle = times(arm(0), Math.sign(at[key]));
    const [one, other] = [plus(arm(1), arm(2)), minus(arm(1), arm(2))];
    const corners = [plus(middle, one), plus(middle, other), minus(middle, one), minus(middle, other)];
    const normal = rotate(rotation, unit(middle));
    return { normal, centre: fromOwn(solid, middle), corners: corners.map((corner) => fromOwn(solid, corner)) };
  });
}

/**
 * Its length, width and height as it lies now, and the direction of its length. Which of its own axes is which cannot be
 * seen, so it must not show here.
 */
export function poseOf({ shape, half, rotation }: Solid): { size: Vector; lengthwise: Vector | undefined } {
  if (shape === 'sphere') return { size: times(half, 2), lengthwise: undefined };
  const sides = KEYS.map((key, index) => ({ size: 2 * half[key], axis: rotate(rotation, AXES[index]!) }));
  const height = sides.reduce((best, side) => (Math.abs(side.axis.z) > Math.abs(best.axis.z) ? side : best));
  const [length, width] = sides.filter((side) => side !== height).sort((a, b) => b.size - a.size);
  const isRound = shape === 'cylinder' && height === sides[2];
  return { size: vector(length!.size, width!.size, height.size), lengthwise: isRound ? undefined : length!.axis };
}
