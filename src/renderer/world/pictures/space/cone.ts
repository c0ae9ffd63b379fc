/** The cone of vision: a patch of light on the floor, in which solid things leave gaps. */
import * as THREE from 'three';
import { entryOf, type Solid } from '../../../../engine/worlds/physics/solids.ts';
import { bearingOf, vector } from '../../../../engine/terms/space.ts';
import type { Eye } from './figures.ts';

const SPOKES = 180;
const LIFT = 0.003;

/** Triangles about the point under the eye, with x ahead. Each spoke ends at the first thing that is as high as the eye. */
export function coneGeometry(eye: Eye, solids: readonly Solid[]): THREE.BufferGeometry {
  const { centre, heading, gaze, view, sight } = eye;
  const edge = Math.cos(Math.min(Math.PI, view / 2));
  const furthest = Math.sqrt(Math.max(0, sight ** 2 - centre.z ** 2));
  const spokes = Array.from({ length: SPOKES + 1 }, (_, index) => {
    const bearing = Math.min(Math.PI, 0.6 * view) * ((2 * index) / SPOKES - 1);
    // At a dip d below the horizon, the cosine to the axis is |axis| × cos(d − the bearing of axis).
    const axis = vector(Math.cos(gaze) * Math.cos(bearing), -Math.sin(gaze), 0);
    const spread = Math.acos(Math.max(-1, edge / Math.hypot(axis.x, axis.y)));
    const onFloor = (dip: number): number =>
      dip <= 0 ? Infinity : Math.max(0, centre.z / Math.tan(Math.min(dip, 1.57)));
    const level = vector(Math.cos(heading + bearing), Math.sin(heading + bearing), 0);
    const clear = solids.reduce((least, solid) => Math.min(least, entryOf(solid, centre, level)), furthest);
    const [near, far] = [bearingOf(axis) + spread, bearingOf(axis) - spread].map((dip) =>
      Math.min(clear, onFloor(dip)),
    );
    return [near!, far!].map(
      (length) => new THREE.Vector3(length * Math.cos(bearing), length * Math.sin(bearing), LIFT),
    );
  }).filter(([near]) => !Number.isNaN(near!.x));
  const corners = spokes.slice(1).flatMap(([near, far], index) => {
    const [lastNear, lastFar] = spokes[index]!;
    return [lastNear!, lastFar!, far!, lastNear!, far!, near!];
  });
  return new THREE.BufferGeometry().setFromPoints(corners);
}
