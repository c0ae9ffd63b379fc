/** Keeps Rapier's bodies and joints in step with the world's state, and the state in step with them. */
import { ColliderDesc, HalfSpace, World, type Collider } from '@dimforge/rapier3d-deterministic-compat';
import { PHYSICS_LIMITS } from '../../settings/physics-limits.ts';
import { membersOf, type ObjectValue } from '../../terms/value.ts';
import { Actor, GRAVITY } from './actor.ts';
import type { Attributes } from './attributes.ts';
import { Body, groups, MAKE_UP } from './body.ts';
import { Joint, JOINT_MAKE_UP } from './joint.ts';
import { AXES, vector } from '../../terms/space.ts';

export type Changes = ReadonlyMap<ObjectValue, ReadonlySet<string>>;

const LONGEST_STEP_US = 16_667;
/** Bodies closer than this touch. */
const CONTACT_GAP = 0.005;
const NO_CHANGES: ReadonlySet<string> = new Set();

export class Scene {
  readonly bodies = new Map<ObjectValue, Body>();
  readonly joints = new Map<ObjectValue, Joint>();
  readonly actors = new Map<ObjectValue, Actor>();
  private readonly world = new World(vector(0, 0, -GRAVITY));
  /** By the handle of a collider, of a hand too. */
  private readonly owners = new Map<number, Body>();
  private readonly floor: Collider;

  constructor(private readonly attributes: Attributes) {
    const floor = new ColliderDesc(new HalfSpace(AXES[2])).setFriction(10).setCollisionGroups(groups(0));
    this.floor = this.world.createCollider(floor);
  }

  free(): void {
    this.world.free();
  }

  follow(changes: Changes): void {
    const { attributes, bodies, actors } = this;
    const fresh = new Set<ObjectValue>();
    for (const [thing, changed] of changes) {
      const old = bodies.get(thing);
      const isActor = attributes.get(thing, 'arm') !== undefined;
      if (old && (old.isActor !== isActor || MAKE_UP.some((name) => changed.has(name)))) this.remove(old);
    }
    for (const [thing, changed] of changes) {
      if (attributes.get(thing, 'shape') === undefined) continue;
      if (!bodies.has(thing)) fresh.add(this.add(thing));
      if (attributes.get(thing, 'position') === undefined) attributes.fail(thing, 'has a shape, but no position');
      bodies.get(thing)!.follow(changed, fresh.has(thing));
    }
    for (const [thing, actor] of actors) {
      const wanted = bodies.get(attributes.thing(thing, 'holding')!);
      const held = wanted && !wanted.isFixed && !wanted.isActor ? wanted : undefined;
      const changed = changes.get(thing) ?? NO_CHANGES;
      const rivals = held && held !== actor.held ? [...actors.values()].filter((other) => other !== actor) : [];
      for (const rival of rivals) {
        rival.forget(held!);
        rival.publish();
      }
      actor.follow(changed, fresh.has(thing), held);
    }
    this.followJoints(changes);
  }

  step(frameUs: number): void {
    const { world, attributes } = this;
    const steps = Math.ceil(frameUs / LONGEST_STEP_US);
    const seconds = (world.timestep = frameUs / steps / 1e6);
    const feelers = [...attributes.stage.state.holders('contacts').keys()].flatMap((thing) => {
      const body = this.bodies.get(thing);
      return body ? { body, met: new Set<Body | 'floor'>() } : [];
    });
    const awake = [...this.bodies.values()].filter(({ isFixed }) => !isFixed);
    const slept = awake.map(({ rigid }) => rigid.isSleeping());
    for (let step = 0; step < steps; step++) {
      for (const actor of this.actors.values()) actor.drive(seconds);
      world.step();
      for (const { body, met } of feelers) {
        const actor = this.actors.get(body.thing);
        this.gather(body.collider, met);
        if (actor && !actor.held) this.gather(actor.handCollider, met);
      }
    }
    awake.forEach((body, index) => (!slept[index] || !body.rigid.isSleeping()) && body.report());
    for (const actor of this.actors.values()) actor.report();
    for (const joint of this.joints.values()) joint.report();
    for (const { body, met } of feelers) {
      const things = [...met].flatMap((other) => (other !== 'floor' ? other.thing : body.isActor ? [] : 'floor'));
      attributes.set(body.thing, 'contacts', things);
    }
  }

  private gather(collider: Collider, met: Set<Body | 'floor'>): void {
    this.world.contactPairsWith(collider, (other) => {
      const owner = other === this.floor ? 'floor' : this.owners.get(other.handle);
      if (owner === undefined || met.has(owner)) return;
      this.world.contactPair(collider, other, (manifold) => {
        for (let index = 0; index < manifold.numContacts(); index++) {
          if (manifold.contactDist(index) < CONTACT_GAP || manifold.contactImpulse(index) > 0) met.add(owner);
        }
      });
    });
  }

  private add(thing: ObjectValue): ObjectValue {
    const { attributes, world, actors } = this;
    this.checkRoom(thing);
    const body = new Body(thing, attributes, world);
    this.bodies.set(thing, body);
    this.owners.set(body.collider.handle, body);
    if (!body.isActor) return thing;
    if (actors.size === PHYSICS_LIMITS.actors)
      attributes.fail(thing, `is one more than the ${actors.size} actors allowed`);
    let group = 1;
    while ([...actors.values()].some((actor) => actor.group === group)) group++;
    const actor = new Actor(body, group, attributes, world);
    actors.set(thing, actor);
    this.owners.set(actor.handCollider.handle, body);
    return thing;
  }

  private checkRoom(thing: ObjectValue): void {
    const { parts } = PHYSICS_LIMITS;
    if (this.bodies.size + this.joints.size < parts) return;
    this.attributes.fail(thing, `is one more than the ${parts} bodies and joints allowed`);
  }

  private remove(body: Body): void {
    const { thing } = body;
    const actor = this.actors.get(thing);
    if (actor) this.owners.delete(actor.handCollider.handle);
    actor?.remove();
    this.actors.delete(thing);
    for (const other of this.actors.values()) other.forget(body);
    // Rapier removes them with the body.
    for (const joint of this.joints.values()) if (joint.ends.includes(body)) this.joints.delete(joint.thing);
    this.owners.delete(body.collider.handle);
    this.world.removeRigidBody(body.rigid);
    this.bodies.delete(thing);
    if (this.attributes.get(thing, 'shape') !== undefined) return;
    for (const name of ['velocity', 'orientation']) this.attributes.set(thing, name, undefined);
  }

  /** A joint waits while an end that was once a body is none. */
  private followJoints(changes: Changes): void {
    const { attributes, joints, world } = this;
    for (const [thing, joint] of joints) {
      const changed = changes.get(thing);
      if (!changed || !JOINT_MAKE_UP.some((name) => changed.has(name))) {
        joint.report();
        continue;
      }
      world.removeImpulseJoint(joint.made, true);
      joints.delete(thing);
    }
    for (const thing of attributes.stage.state.holders('joint').keys()) {
      if (joints.has(thing)) continue;
      const ends = membersOf(attributes.get(thing, 'ends')) as readonly ObjectValue[];
      if (ends.length === 0)
        attributes.fail(thing, `is a joint without ends. Give it two, as in ${thing.label}.ends [a b]`);
      const stranger = ends.find((end) => !this.bodies.has(end) && !attributes.sites.has(end));
      if (stranger) attributes.fail(thing, `is joined to "${stranger.label}", which has no shape`);
      const [from, to] = ends.map((end) => this.bodies.get(end));
      if (!from || !to) continue;
      this.checkRoom(thing);
      joints.set(thing, new Joint(thing, [from, to], attributes, world));
    }
  }
}
