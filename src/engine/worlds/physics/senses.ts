/** What the agent is told of its body and of the things in view. Only slots and shapes are ever named to it. */
import { EYE_HEIGHT, HAND_RADIUS } from '../../language/world/physical.ts';
import { membersOf, partsOf, type ObjectValue, type Value } from '../../terms/value.ts';
import { gaussian } from '../file/operators.ts';
import type { Actor } from './actor.ts';
import type { Attributes } from './attributes.ts';
import { Body, type Visible } from './body.ts';
import type { Scene } from './scene.ts';
import { Sight } from './sight.ts';
import { Slots } from './slots.ts';
import { facesOf, nearestPoint, normalAt, poseOf } from './solids.ts';
import { aimed, AXES, bearingOf, distance, plus, rotate, rounded, times, vector, wrapped } from '../../terms/space.ts';
import type { Frame, Vector } from '../../terms/space.ts';

const SLOTS = 16;
const TOUCH_GAP = 0.02;

export class Senses {
  private readonly slots: Slots<Visible>;
  private readonly names: ObjectValue[];
  private readonly samples = new WeakMap<Vector, Vector[]>();
  private readonly self: ObjectValue;
  private last: Frame | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly attributes: Attributes,
  ) {
    this.slots = new Slots(SLOTS, () => attributes.stage.random());
    this.names = Array.from({ length: SLOTS }, (_, index) => this.label(`seen${index + 1}`));
    this.self = this.label('body');
  }

  sense(): void {
    const { scene, attributes, slots, self } = this;
    const actor = scene.actors.get(self);
    if (actor === undefined) return;
    const { frame, body, held } = actor;
    const sight = this.sightOf(actor);
    const others = sight.visible().filter((thing) => thing !== held);
    const gaps = new Map(others.map((thing) => [thing, distance(nearestPoint(thing, body.centre), body.centre)]));
    others.sort((a, b) => gaps.get(a)! - gaps.get(b)!);
    slots.update(held ? [held, ...others] : others);
    slots.things.forEach((thing, slot) => {
      attributes.set(this.names[slot]!, 'source', thing?.thing);
      if (thing) this.describe(this.names[slot]!, thing, frame, sight);
    });
    const near = others.filter((thing) => gaps.get(thing)! <= actor.span);
    this.feel(actor, held ? [held, ...near] : near);
    this.look(frame, sight);
  }

  private sightOf({ body, frame, held }: Actor): Sight {
    const { scene, attributes, self } = this;
    const cone = {
      eye: plus(body.centre, vector(0, 0, EYE_HEIGHT * body.half.z)),
      axis: rotate(aimed(frame.heading, attributes.number(self, 'gaze')), AXES[0]),
      angle: attributes.number(self, 'view') / 2,
      range: attributes.number(self, 'sight'),
    };
    const things: Visible[] = [...scene.bodies.values()].filter((other) => other !== body);
    for (const joint of scene.joints.values()) if (joint.isCoil) things.push(joint);
    return new Sight(cone, things, held, this.samples);
  }

  private describe(slot: ObjectValue, seen: Visible, frame: Frame, sight: Sight): void {
    const { attributes } = this;
    const spread = this.spreadAt(distance(seen.centre, sight.cone.eye));
    const blurred = (truth: Vector): Value => this.blurred(truth, spread);
    const { size, lengthwise } = poseOf(seen);
    this.tell(slot, 'shape', this.label(seen.shape));
    this.tell(slot, 'size', blurred(size));
    this.tell(slot, 'color', blurred(attributes.vectorOrDefault(seen.thing, 'color')));
    this.tell(slot, 'place', blurred(frame.ownPlace(seen.centre)));
    this.tell(slot, 'motion', blurred(frame.ownDirection(seen.velocity)));
    const actor = this.scene.actors.get(seen.thing);
    if (actor) {
      this.tell(slot, 'facing', rounded(wrapped(actor.frame.heading - frame.heading + this.error(spread))));
      this.tell(slot, 'arm', blurred(actor.arm));
      this.tell(slot, 'holding', this.slotOf(actor.held));
    } else if (lengthwise) {
      const period = size.x === size.y ? Math.PI / 2 : Math.PI;
      this.tell(slot, 'facing', rounded(wrapped(bearingOf(lengthwise) - frame.heading + this.error(spread), period)));
    }
    if (seen.shape !== 'box' || attributes.get(this.self, 'sees_faces') !== true) return;
    const faces = facesOf(seen, sight.cone.eye)
      .filter(({ centre, corners }) => [centre, ...corners].some((point) => sight.sees(seen, point)))
      .map(({ normal, corners }) => [
        attributes.vec3(frame.ownDirection(normal)),
        ...corners.map((corner) => blurred(frame.ownPlace(corner))),
      ]);
    this.tell(slot, 'faces', faces);
  }

  /** `near` are the things in view that are within its span. */
  private feel({ body, frame, held, arm, isBusy }: Actor, near: readonly Visible[]): void {
    const { attributes, self, scene } = this;
    const last = this.last ?? frame;
    this.last = frame;
    const hand = frame.worldPlace(arm);
    const gapOf = (other: Body): number => distance(nearestPoint(other, hand), hand);
    const touched = [...scene.bodies.values()]
      .filter((other) => other !== body && other.isSolid && gapOf(other) < HAND_RADIUS + TOUCH_GAP)
      .sort((a, b) => gapOf(a) - gapOf(b));
    const touching = held ?? touched[0];
    const reachable = [...new Set([...near, ...touched])].filter((other) => other instanceof Body);
    const thingsOf = (bodies: readonly Body[]): Value => bodies.map(({ thing }) => thing);
    attributes.set(self, 'touching', touching?.thing ?? null);
    attributes.set(self, 'reachable', thingsOf(reachable));
    attributes.set(self, 'graspable', thingsOf(reachable.filter(({ isFixed, isActor }) => !isFixed && !isActor)));
    const bumps = membersOf(attributes.get(self, 'contacts')).flatMap((thing) => {
      const other = scene.bodies.get(thing as ObjectValue);
      const point = other && nearestPoint(other, body.centre);
      if (!point || distance(nearestPoint(body, point), point) > TOUCH_GAP) return [];
      return rounded(bearingOf(frame.ownPlace(point)));
    });
    const moved = last.ownPlace(frame.origin);
    this.tell(self, 'moved', attributes.vec3(moved));
    this.tell(self, 'turned', rounded(wrapped(frame.heading - last.heading)));
    this.tell(self, 'arm', attributes.vec3(arm));
    this.tell(self, 'busy', isBusy);
    this.tell(self, 'holding', this.slotOf(held));
    this.tell(self, 'touch', touching !== undefined);
    this.tell(
      self,
      'bump',
      bumps.toSorted((a, b) => a - b),
    );
  }

  /** Answers a `look`, once. */
  private look(frame: Frame, sight: Sight): void {
    const { attributes, self } = this;
    const directions = attributes.get(self, 'looking');
    if (directions === undefined) return;
    attributes.set(self, 'looking', undefined);
    const views = membersOf(directions).map((angles) => {
      const [bearing = 0, elevation = 0] = partsOf(angles) as number[];
      const direction = rotate(aimed(frame.heading + bearing, elevation), AXES[0]);
      const hit = sight.beam(direction);
      if (hit === undefined) return [];
      const point = plus(sight.cone.eye, times(direction, hit.far));
      const place = this.blurred(frame.ownPlace(point), this.spreadAt(hit.far));
      return [this.slotOf(hit.thing), place, attributes.vec3(frame.ownDirection(normalAt(hit.thing, point)))];
    });
    this.tell(self, 'views', views);
  }

  /** What is far is seen less well. */
  private spreadAt(far: number): number {
    return this.attributes.number(this.self, 'noise') * Math.max(1, far);
  }

  private error(spread: number): number {
    return spread === 0 ? 0 : spread * gaussian(this.attributes.stage);
  }

  private blurred(truth: Vector, spread: number): Value {
    return this.attributes.vec3(plus(truth, vector(this.error(spread), this.error(spread), this.error(spread))));
  }

  private slotOf(thing: Visible | undefined): Value {
    return (thing && this.names[this.slots.things.indexOf(thing)]) ?? null;
  }

  private label(name: string): ObjectValue {
    return this.attributes.stage.port.labelled(name)!;
  }

  private tell(thing: ObjectValue, attribute: string, value: Value): void {
    this.attributes.stage.port.sense(thing, this.label(attribute), value);
  }
}
