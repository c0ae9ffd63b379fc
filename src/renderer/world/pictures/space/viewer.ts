/** Draws a layout with three.js, and only while something moves. */
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { aimed, vector, type Vector } from '../../../../engine/terms/space.ts';
import { coneGeometry } from './cone.ts';
import { AGENT, type Layout } from './figures.ts';
import { Glide, gridGeometry, Model, unitShapes, type Palette } from './models.ts';

export type Viewpoint = 'orbit' | 'above' | 'eye';

export interface Sitting {
  readonly layout: Layout;
  readonly palette: Palette;
  readonly picked: string | undefined;
  readonly glideMs: number;
}

const UP = new THREE.Vector3(0, 0, 1);
const FIELD = 35;
const FLOOR_SIZE = 200;
const OUTLOOKS = { orbit: new THREE.Vector3(-0.45, -0.7, 0.6), above: new THREE.Vector3(0, -0.001, 1) };
const ONE = vector(1, 1, 1);

export class Viewer {
  private readonly renderer: THREE.WebGLRenderer;
  private readonly controls: OrbitControls;
  private readonly scene = new THREE.Scene();
  private readonly camera = new THREE.PerspectiveCamera(FIELD, 1, 0.05, 600);
  private readonly sun = new THREE.DirectionalLight(0xffffff, 1.9);
  private readonly shapes = unitShapes();
  private readonly models = new Map<string, Model>();
  private readonly floor = new THREE.Mesh(
    new THREE.PlaneGeometry(FLOOR_SIZE, FLOOR_SIZE),
    new THREE.ShadowMaterial({ opacity: 0.25, depthWrite: false }),
  );
  private readonly grid = new THREE.LineSegments(gridGeometry(), new THREE.LineBasicMaterial({ depthWrite: false }));
  private readonly cone = new THREE.Mesh(
    undefined,
    new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.16, depthWrite: false, side: THREE.DoubleSide }),
  );
  private readonly coneGlide = new Glide(this.cone);
  private readonly resizing = new ResizeObserver(() => this.resize());
  private sitting: Sitting | undefined;
  private viewpoint: Viewpoint = 'orbit';
  /** Until the user moves the camera, it is framed anew when the panel changes size. */
  private isSteered = false;
  private sinceMs = 0;
  private request = 0;
  private dragged: { model: Model; by: THREE.Vector3 } | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
  ) {
    const { scene, camera, sun, floor } = this;
    this.renderer = new THREE.WebGLRenderer({ canvas, context });
    this.renderer.shadowMap.enabled = sun.castShadow = floor.receiveShadow = true;
    sun.shadow.mapSize.setScalar(1024);
    sun.shadow.normalBias = 0.02;
    const sky = new THREE.HemisphereLight(0xffffff, 0x666a78, 1.7);
    sky.position.copy(UP);
    floor.renderOrder = this.cone.renderOrder = 1;
    scene.add(sky, sun, sun.target, floor, this.grid, this.cone);
    camera.up.copy(UP);
    this.controls = new OrbitControls(camera, canvas);
    Object.assign(this.controls, {
      maxPolarAngle: 1.53,
      minDistance: 0.5,
      maxDistance: 300,
      screenSpacePanning: false,
    });
    this.controls.addEventListener('change', () => this.redraw());
    this.controls.addEventListener('start', () => (this.isSteered = true));
    this.resizing.observe(canvas);
  }

  show(sitting: Sitting): void {
    const { layout, palette, picked } = sitting;
    const { models, scene } = this;
    const [isFirst, isMoved] = [!this.sitting?.layout.pieces.length, layout !== this.sitting?.layout];
    this.sitting = sitting;
    const keys = new Set(layout.figures.map(({ key }) => key));
    for (const [key, { mesh }] of models) {
      if (keys.has(key)) continue;
      mesh.removeFromParent().material.dispose();
      models.delete(key);
    }
    for (const figure of layout.figures) {
      const model = models.get(figure.key) ?? new Model(figure);
      if (!models.has(figure.key)) scene.add(model.mesh);
      models.set(figure.key, model);
      model.figure = figure;
      model.paint(this.shapes[figure.shape], palette, figure.thing === picked);
      if (isMoved) model.glide.aim(figure);
    }
    scene.background = palette.canvas;
    this.grid.material.color.copy(palette.border);
    this.cone.material.color.copy(palette.accent);
    if (isMoved) this.follow(layout);
    if (isFirst) this.lookFrom(this.viewpoint);
    this.redraw();
  }

  /** Frames all that there is. */
  lookFrom(viewpoint: Viewpoint): void {
    const { camera, controls } = this;
    [this.viewpoint, this.isSteered, controls.enabled] = [viewpoint, false, viewpoint !== 'eye'];
    camera.fov = viewpoint === 'eye' ? 80 : FIELD;
    camera.updateProjectionMatrix();
    this.redraw();
    if (viewpoint === 'eye') return;
    const { center, radius } = this.bounds();
    // Seen at a slant, the floor needs less height than width.
    const halfHeight = radius * Math.max(viewpoint === 'above' ? 0.95 : 0.8, 1 / camera.aspect);
    const away = halfHeight / Math.tan(THREE.MathUtils.degToRad(FIELD / 2));
    controls.target.copy(center);
    camera.position.copy(OUTLOOKS[viewpoint]).setLength(away).add(center);
    controls.update();
  }

  /** By angles, and by a factor on the distance. */
  orbit(left: number, up: number, away: number): void {
    if (this.viewpoint === 'eye') return;
    const { camera, controls } = this;
    this.isSteered = true;
    camera.position.lerpVectors(controls.target, camera.position, away);
    controls.rotateLeft(left);
    controls.rotateUp(up);
    controls.update();
  }

  /** Starts to drag the body under the pointer. @returns its name */
  take(event: PointerEvent): string | undefined {
    const pieces = (this.sitting?.layout.pieces ?? []).flatMap(({ key }) => this.models.get(key) ?? []);
    const [hit] = this.rayOf(event).intersectObjects(pieces.map(({ mesh }) => mesh).filter(({ visible }) => visible));
    const model = pieces.find(({ mesh }) => mesh === hit?.object);
    if (!hit || !model) return undefined;
    this.dragged = { model, by: model.mesh.position.clone().sub(hit.point) };
    this.controls.enabled = false;
    return model.figure.thing;
  }

  /** It keeps its height. */
  drag(event: PointerEvent): void {
    if (!this.dragged) return;
    const { model, by } = this.dragged;
    const level = new THREE.Plane(UP, by.z - model.mesh.position.z);
    const point = this.rayOf(event).ray.intersectPlane(level, new THREE.Vector3());
    if (point) model.mesh.position.copy(point.add(by));
    this.redraw();
  }

  /** @returns where the dragged body was let go. It is drawn where the world has it, until that changes */
  drop(): Vector | undefined {
    const place = this.dragged?.model.mesh.position.clone();
    this.dragged = undefined;
    this.controls.enabled = this.viewpoint !== 'eye';
    this.redraw();
    return place;
  }

  dispose(): void {
    cancelAnimationFrame(this.request);
    const parts = [this.floor, this.grid, this.cone, ...[...this.models.values()].map(({ mesh }) => mesh)];
    const owned = [...parts.flatMap(({ geometry, material }) => [geometry, material]), ...Object.values(this.shapes)];
    for (const each of [...owned, this.controls, this.sun, this.renderer]) each.dispose();
    this.resizing.disconnect();
  }

  /** The cone goes with the eye, and the sun's shadows cover all that there is. */
  private follow({ eye, pieces }: Layout): void {
    const { cone, sun } = this;
    this.sinceMs = performance.now();
    cone.visible = eye !== undefined;
    if (eye) {
      const others = pieces.filter(({ thing }) => thing !== AGENT);
      cone.geometry.dispose();
      cone.geometry = coneGeometry(eye, others);
      this.coneGlide.aim({ centre: { ...eye.centre, z: 0 }, rotation: aimed(eye.heading), half: ONE });
    }
    const { center, radius } = this.bounds();
    // In whole metres, so that the edges of shadows do not crawl.
    const reach = Math.ceil(radius) + 1;
    sun.target.position.copy(center).round();
    this.grid.position.copy(sun.target.position);
    sun.position.set(-0.6, 0.35, 1.4).multiplyScalar(reach).add(sun.target.position);
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 4 * reach });
    sun.shadow.camera.updateProjectionMatrix();
  }

  private bounds(): THREE.Sphere {
    const box = new THREE.Box3();
    for (const { centre, half, rotation } of this.sitting?.layout.pieces ?? []) {
      const turn = new THREE.Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
      const pose = new THREE.Matrix4().compose(new THREE.Vector3().copy(centre), turn, new THREE.Vector3().copy(half));
      box.union(new THREE.Box3(new THREE.Vector3(-1, -1, -1), new THREE.Vector3(1, 1, 1)).applyMatrix4(pose));
    }
    const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    return new THREE.Sphere(center.setZ(0), Math.max(1.5, radius));
  }

  private rayOf({ clientX, clientY }: PointerEvent): THREE.Raycaster {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const caster = new THREE.Raycaster();
    caster.setFromCamera(
      new THREE.Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.camera,
    );
    return caster;
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0 || height === 0) return;
    this.renderer.setDrawingBufferSize(width, height, devicePixelRatio);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    if (!this.isSteered) this.lookFrom(this.viewpoint);
    // A canvas that has changed size is blank.
    this.draw();
  }

  private redraw(): void {
    this.request ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    cancelAnimationFrame(this.request);
    this.request = 0;
    if (!this.sitting) return;
    const { camera, cone, sitting } = this;
    const share = Math.min(1, (performance.now() - this.sinceMs + 1) / (sitting.glideMs + 1));
    const eye = this.viewpoint === 'eye' ? sitting.layout.eye : undefined;
    for (const model of this.models.values()) {
      if (model !== this.dragged?.model) model.glide.go(share);
      model.mesh.visible = !eye || (model.figure.key !== AGENT && model.figure.key !== `${AGENT} visor`);
    }
    this.coneGlide.go(share);
    if (eye) {
      camera.position.copy(cone.position).setZ(eye.centre.z);
      const ahead = new THREE.Vector3(Math.cos(eye.gaze), 0, Math.sin(eye.gaze)).applyQuaternion(cone.quaternion);
      camera.lookAt(ahead.add(camera.position));
    }
    this.renderer.render(this.scene, camera);
    if (share < 1) this.redraw();
  }
}
