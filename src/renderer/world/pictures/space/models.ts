/** The meshes of the figures. Each glides from where it was drawn to where it is now. */
import { range } from 'es-toolkit';
import * as THREE from 'three';
import type { Figure } from './figures.ts';

export type Palette = Readonly<Record<'canvas' | 'border' | 'accent' | 'prediction' | 'goal' | 'error', THREE.Color>>;

const GRID_RADIUS = 24;
const COIL_TURNS = 9;
/** A thing that has gone further in one move was put there, or the cursor jumped. */
const LONGEST_GLIDE = 2.5;
const HIDDEN_OPACITY = 0.35;

/** Each spans −1 to 1 along all three axes. */
export function unitShapes(): Record<Figure['shape'], THREE.BufferGeometry> {
  const steps = 16 * COIL_TURNS;
  const helix = Array.from({ length: steps + 1 }, (_, step) => {
    const angle = (2 * Math.PI * COIL_TURNS * step) / steps;
    return new THREE.Vector3(((2 * step) / steps - 1) * 4, Math.cos(angle), Math.sin(angle));
  });
  return {
    sphere: new THREE.SphereGeometry(1, 28, 18),
    box: new THREE.BoxGeometry(2, 2, 2),
    cylinder: new THREE.CylinderGeometry(1, 1, 2, 36).rotateX(Math.PI / 2),
    coil: new THREE.TubeGeometry(new THREE.CatmullRomCurve3(helix), steps, 0.16, 6).scale(1 / 4, 1, 1),
  };
}

/** Squares of a metre, in a disc. Each side is a line of its own, as some drivers drop one that runs past the camera. */
export function gridGeometry(): THREE.BufferGeometry {
  const marks = range(-GRID_RADIUS, GRID_RADIUS);
  const corners = marks.flatMap((x) => marks.map((y) => new THREE.Vector3(x, y, 0)));
  const sides = corners
    .filter((corner) => corner.length() < GRID_RADIUS)
    .flatMap((corner) => [corner, corner.clone().setX(corner.x + 1), corner, corner.clone().setY(corner.y + 1)]);
  return new THREE.BufferGeometry().setFromPoints(sides);
}

/** Moves an object evenly to a pose. */
export class Glide {
  private readonly from = new THREE.Object3D();
  private readonly to = new THREE.Object3D();
  private isPlaced = false;

  constructor(private readonly object: THREE.Object3D) {}

  aim({ centre, rotation, half }: Pick<Figure, 'centre' | 'rotation' | 'half'>): void {
    const { from, to, object } = this;
    to.position.copy(centre);
    to.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w).normalize();
    to.scale.copy(half);
    const start = this.isPlaced && object.position.distanceTo(to.position) < LONGEST_GLIDE ? object : to;
    from.position.copy(start.position);
    from.quaternion.copy(start.quaternion);
    from.scale.copy(start.scale);
    this.isPlaced = true;
  }

  go(share: number): void {
    const { from, to, object } = this;
    object.position.lerpVectors(from.position, to.position, share);
    object.quaternion.slerpQuaternions(from.quaternion, to.quaternion, share);
    object.scale.lerpVectors(from.scale, to.scale, share);
  }
}

export class Model {
  readonly mesh = new THREE.Mesh(undefined, new THREE.MeshLambertMaterial({ transparent: true }));
  readonly glide = new Glide(this.mesh);

  constructor(public figure: Figure) {}

  paint(geometry: THREE.BufferGeometry, palette: Palette, isPicked: boolean): void {
    const { mesh, figure } = this;
    const { material } = mesh;
    const { claim, color, isSeen } = figure;
    const isFilled = isSeen && claim === undefined;
    mesh.geometry = geometry;
    mesh.castShadow = mesh.receiveShadow = material.depthWrite = isFilled;
    // A claim shows through what it is about. As on a drawing, a goal is solid and a prediction is not.
    material.depthTest = claim === undefined;
    material.wireframe = claim?.kind === 'prediction';
    mesh.renderOrder = claim ? 3 : isSeen ? 0 : 2;
    if (claim) {
      material.color.setScalar(0);
      material.emissive.copy(palette[claim.status === 'failed' ? 'error' : claim.kind]);
      material.opacity = 0.5;
    } else {
      material.color.setRGB(color.x, color.y, color.z, THREE.SRGBColorSpace);
      material.emissive.copy(palette.accent).multiplyScalar(isPicked ? 0.45 : 0);
      material.opacity = isSeen ? 1 : HIDDEN_OPACITY;
    }
  }
}
