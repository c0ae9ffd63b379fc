/** A thing with a shape, as the simulation has it. */
import { CoefficientCombineRule, ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-deterministic-compat';
import type { Collider, RigidBody, World } from '@dimforge/rapier3d-deterministic-compat';
import type { ObjectValue } from '../../terms/value.ts';
import type { Attributes } from './attributes.ts';
import { halfOf, type Solid } from './solids.ts';
import { aimed, headingOf, lengthOf, rounded, UNTURNED, ZERO, type Rotation, type Vector } from '../../terms/space.ts';

/** A change of one of these makes the body anew. */
export const MAKE_UP = [
  'shape',
  'size',
  'mass',
  'bounce',
  'friction',
  'drag',
  'spin_drag',
  'fixed',
  'solid',
  'upright',
];

/** In metres a second. Left to itself, Rapier would put a slow spring to sleep in the middle of its swing. */
const RESTING_SPEED = 0.002;

/** Rapier's cylinders stand along y. */
const Y_TO_Z: Rotation = { w: Math.SQRT1_2, x: Math.SQRT1_2, y: 0, z: 0 };

/** Rapier's word for a collider that is in the group `member`, and meets all but the group `apart`. Things are in group 0. */
export function groups(member: number, apart?: number): number {
  return ((1 << (16 + member)) | (apart === undefined ? 0xffff : 0xffff ^ (1 << apart))) >>> 0;
}

export interface Visible extends Solid {
  readonly thing: ObjectValue;
  readonly velocity: Vector;
}

export class Body implements Visible {
  readonly shape: 'sphere' | 'box' | 'cylinder';
  readonly half: Vector;
  readonly isSolid: boolean;
  readonly isFixed: boolean;
  readonly isActor: boolean;
  readonly rigid: RigidBody;
  readonly collider: Collider;
  centre = ZERO;
  rotation = UNTURNED;
  velocity = ZERO;

  constructor(
    readonly thing: ObjectValue,
    private readonly attributes: Attributes,
    world: World,
  ) {
    const number = (name: string): number => attributes.number(thing, name);
    this.shape = attributes.thing(thing, 'shape')!.label as Body['shape'];
    this.half = halfOf(this.shape, attributes.vectorOrDefault(thing, 'size'));
    this.isActor = attributes.get(thing, 'arm') !== undefined;
    this.isSolid = attributes.get(thing, 'solid') !== false;
    this.isFixed = !this.isSolid || attributes.get(thing, 'fixed') === true;

    const rigid = this.isFixed ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic().setCcdEnabled(!this.isActor);
    rigid.setLinearDamping(number('drag')).setAngularDamping(number('spin_drag'));
    if (attributes.get(thing, 'upright') === true) rigid.enabledRotations(false, false, true);
    const collider = this.outline().setMass(number('mass'));
    collider.setFriction(number('friction')).setFrictionCombineRule(CoefficientCombineRule.Min);
    collider.setRestitution(number('bounce')).setRestitutionCombineRule(CoefficientCombineRule.Max);
    if (this.isActor) {
      rigid.lockRotations().enabledTranslations(true, true, false).setGravityScale(0);
      collider.setFriction(0).setRestitution(0);
    }
    this.rigid = world.createRigidBody(rigid);
    this.collider = world.createCollider(collider.setCollisionGroups(this.isSolid ? groups(0) : 0), this.rigid);
  }

  /** Takes on what the rules have given it. A body that is put somewhere is at rest there, unless it is given a velocity. */
  follow(changed: ReadonlySet<string>, isNew: boolean): void {
    const { thing, attributes, rigid } = this;
    const isPut = changed.has('position');
    if (isNew || isPut) rigid.setTranslation(attributes.vector(thing, 'position', this.half.z)!, true);
    const isAimed = changed.has('heading') || changed.has('slope');
    if (isNew || isAimed || changed.has('orientation')) {
      const given = isAimed && !changed.has('orientation') ? undefined : attributes.rotation(thing);
      rigid.setRotation(given ?? aimed(attributes.number(thing, 'heading'), attributes.number(thing, 'slope')), true);
    }
    if (isPut) rigid.setAngvel(ZERO, true);
    if (changed.has('velocity') || (isNew && !isPut))
      rigid.setLinvel(attributes.vector(thing, 'velocity') ?? ZERO, true);
    else if (isPut) rigid.setLinvel(ZERO, true);
    const impulse = attributes.vector(thing, 'impulse');
    if (impulse) rigid.applyImpulse(impulse, true);
    attributes.set(thing, 'impulse', undefined);
    this.report();
  }

  /** Brings the state up to date. */
  report(): void {
    const { thing, attributes, rigid } = this;
    this.centre = rigid.translation();
    this.rotation = rigid.rotation();
    this.velocity = this.isFixed ? ZERO : rigid.linvel();
    if (lengthOf(this.velocity) > RESTING_SPEED) rigid.wakeUp();
    attributes.set(thing, 'position', attributes.vec3(this.centre));
    attributes.set(thing, 'orientation', attributes.quat(this.rotation));
    if (this.shape !== 'sphere') attributes.set(thing, 'heading', rounded(headingOf(this.rotation)));
    if (!this.isFixed) attributes.set(thing, 'velocity', attributes.vec3(this.velocity));
  }

  private outline(): ColliderDesc {
    const { x, y, z } = this.half;
    if (this.shape === 'sphere') return ColliderDesc.ball(x);
    return this.shape === 'box' ? ColliderDesc.cuboid(x, y, z) : ColliderDesc.cylinder(z, x).setRotation(Y_TO_Z);
  }
}
