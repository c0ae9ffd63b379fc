/** A thing that ties two bodies together, as they stand when it is made. */
import { JointData, MotorModel } from '@dimforge/rapier3d-deterministic-compat';
import type { ImpulseJoint, UnitImpulseJoint, World } from '@dimforge/rapier3d-deterministic-compat';
import type { ObjectValue } from '../../terms/value.ts';
import type { Attributes } from './attributes.ts';
import type { Body, Visible } from './body.ts';
import { coilBetween } from './solids.ts';
import { along, AXES, compose, distance, inverse, minus, plus, rotate, times, ZERO } from '../../terms/space.ts';

/** A change of one of these makes the joint anew. */
export const JOINT_MAKE_UP = ['joint', 'ends', 'length', 'stiffness', 'damping', 'axis', 'limits', 'thickness'];

export class Joint implements Visible {
  readonly shape = 'coil';
  readonly made: ImpulseJoint;
  /** Only one that springs along its length can be seen. */
  readonly isCoil: boolean;
  half = ZERO;
  centre = ZERO;
  rotation = along(AXES[0]);
  velocity = ZERO;

  constructor(
    readonly thing: ObjectValue,
    readonly ends: readonly [Body, Body],
    private readonly attributes: Attributes,
    world: World,
  ) {
    const [from, to] = ends;
    const kind = attributes.get(thing, 'joint');
    const has = (name: string): boolean => attributes.get(thing, name) !== undefined;
    const [stiffness, damping] = [attributes.number(thing, 'stiffness'), attributes.number(thing, 'damping')];
    const apart = distance(from.centre, to.centre);
    const length = has('length') ? attributes.number(thing, 'length') : apart;
    const make = (data: JointData): ImpulseJoint => world.createImpulseJoint(data, from.rigid, to.rigid, true);
    this.isCoil = kind === 'spring' || (kind === 'slider' && has('stiffness'));
    if (kind === 'spring') this.made = make(JointData.spring(length, stiffness, damping, ZERO, ZERO));
    else if (kind === 'rope') this.made = make(JointData.rope(length, ZERO, ZERO));
    else if (kind === 'weld') this.made = this.align(make(JointData.fixed(ZERO, from.rotation, ZERO, to.rotation)));
    else {
      const isHinge = kind === 'hinge';
      const made = make(isHinge ? JointData.revolute(ZERO, ZERO, AXES[0]) : JointData.prismatic(ZERO, ZERO, AXES[0]));
      const guided = (this.made = this.align(made, isHinge) as UnitImpulseJoint);
      const limits = attributes.vector(thing, 'limits');
      if (limits) guided.setLimits(limits.x, limits.y);
      guided.configureMotorModel(MotorModel.ForceBased);
      if (has('stiffness')) guided.configureMotorPosition(isHinge ? 0 : length - apart, stiffness, damping);
    }
    this.report();
  }

  report(): void {
    const [from, to] = this.ends;
    Object.assign(this, coilBetween(from, to, this.attributes.number(this.thing, 'thickness')));
    this.velocity = times(plus(from.velocity, to.velocity), 0.5);
  }

  /** Gives both ends one frame, whose x is the axis. A hinge is at the centre of its first end, the others at the second. */
  private align(made: ImpulseJoint, isHinge: boolean = false): ImpulseJoint {
    const [from, to] = this.ends;
    const axis = this.attributes.vector(this.thing, 'axis') ?? (isHinge ? AXES[2] : minus(to.centre, from.centre));
    const pivot = (isHinge ? from : to).centre;
    const within = ({ centre, rotation }: Body) =>
      [rotate(inverse(rotation), minus(pivot, centre)), compose(inverse(rotation), along(axis))] as const;
    made.setLocalFrame1(...within(from));
    made.setLocalFrame2(...within(to));
    made.setContactsEnabled(!isHinge && this.attributes.get(this.thing, 'joint') !== 'weld');
    return made;
  }
}
