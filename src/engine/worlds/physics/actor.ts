/**
 * A body with an arm. It walks, turns and reaches as its attributes say, and whatever is in the way impedes it.
 *
 * The hand is a small ball. While it holds a thing, that thing takes its place, and is moved with a bounded force.
 */
import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-deterministic-compat';
import type { Collider, RigidBody, World } from '@dimforge/rapier3d-deterministic-compat';
import { HAND_RADIUS } from '../../language/world/physical.ts';
import type { Attributes } from './attributes.ts';
import { groups, type Body } from './body.ts';
import { nearestPoint } from './solids.ts';
import { aimed, capped, clamp, distance, Frame, headingOf, lengthOf, minus, plus, times } from '../../terms/space.ts';
import { rounded, vector, ZERO, type Vector } from '../../terms/space.ts';

export const GRAVITY = 9.81;
/** How far past its span a hand or its load may be dragged, before the one slips free or the other is lost. */
const SLACK = 0.3;
const NEAR_ENOUGH = 0.002;

export class Actor {
  readonly handCollider: Collider;
  held: Body | undefined;
  /** Where the hand is, in its own frame. */
  arm = ZERO;
  /** Whether it has further to walk or turn, or its hand is getting nearer to where it should be. */
  isBusy = false;
  private readonly hand: RigidBody;
  private heading = 0;
  private reaching = ZERO;
  private walking = ZERO;
  private turning = 0;
  private isStill = true;
  /** What it has let go, which passes through it until the two are apart. */
  private readonly leaving = new Set<Body>();

  constructor(
    readonly body: Body,
    readonly group: number,
    private readonly attributes: Attributes,
    private readonly world: World,
  ) {
    this.hand = world.createRigidBody(RigidBodyDesc.dynamic().setGravityScale(0).lockRotations().setCcdEnabled(true));
    const ball = ColliderDesc.ball(HAND_RADIUS).setMass(0.6).setFriction(0.3).setCollisionGroups(groups(group, group));
    this.handCollider = world.createCollider(ball, this.hand);
    body.collider.setCollisionGroups(groups(group, group));
  }

  get frame(): Frame {
    return new Frame(this.body.centre, this.heading);
  }

  get span(): number {
    return this.attributes.number(this.body.thing, 'span');
  }

  /** Takes on what the rules have given it. `wanted` is what they would have it hold. */
  follow(changed: ReadonlySet<string>, isNew: boolean, wanted: Body | undefined): void {
    const { attributes, body } = this;
    const { thing } = body;
    const isPut = isNew || ['position', 'heading', 'orientation', 'arm'].some((name) => changed.has(name));
    if (isPut) {
      this.heading = headingOf(body.rotation);
      this.arm = attributes.vector(thing, 'arm')!;
      if (isNew || changed.has('arm')) this.reaching = this.arm;
      (this.held?.rigid ?? this.hand).setTranslation(this.frame.worldPlace(this.arm), true);
      this.held?.report();
    }
    if (wanted !== this.held) this.hold(wanted);
    if (changed.has('walking')) this.walking = attributes.vector(thing, 'walking') ?? ZERO;
    if (changed.has('turning')) this.turning = attributes.number(thing, 'turning');
    if (changed.has('reaching')) this.reaching = this.withinSpan(attributes.vector(thing, 'reaching') ?? this.arm);
    this.publish();
  }

  /** Before a step of `seconds`. */
  drive(seconds: number): void {
    const { body, hand, held } = this;
    const number = (name: string): number => this.attributes.number(body.thing, name);
    const stride = capped(this.walking, number('pace') * seconds);
    const turn = clamp(this.turning, number('turn_rate') * seconds);
    const isGoing = lengthOf(stride) > 0 || turn !== 0;
    // At rest, it lets the simulation sleep.
    if (!isGoing && this.isStill && !held && body.rigid.isSleeping() && hand.isSleeping()) {
      if (distance(this.arm, this.reaching) < NEAR_ENOUGH) return;
    }
    const [centre, at] = [body.rigid.translation(), (held?.rigid ?? hand).translation()];
    const before = new Frame(centre, this.heading);
    const step = body.isFixed ? ZERO : before.worldDirection(stride);
    this.walking = minus(this.walking, stride);
    this.turning -= turn;
    this.heading += turn;
    if (turn !== 0) body.rigid.setRotation(aimed(this.heading), true);
    if (isGoing || !this.isStill || lengthOf(body.rigid.linvel()) > 0)
      body.rigid.setLinvel(times(step, 1 / seconds), true);
    const arm = before.ownPlace(at);
    const next = plus(arm, capped(minus(this.reaching, arm), number('arm_speed') * seconds));
    const velocity = times(minus(new Frame(plus(centre, step), this.heading).worldPlace(next), at), 1 / seconds);
    const isSettled = !isGoing && distance(arm, this.reaching) < NEAR_ENOUGH / 20;
    if (held) this.carry(held, velocity, turn / seconds, seconds);
    else if (!isSettled || !this.isStill) hand.setLinvel(isSettled ? ZERO : velocity, true);
    this.isStill = isSettled;
  }

  /** After the steps of a frame, once the bodies have reported. */
  report(): void {
    const { body, hand, held, frame } = this;
    const at = held?.centre ?? hand.translation();
    const gapBefore = distance(this.arm, this.reaching);
    this.arm = frame.ownPlace(at);
    const gap = distance(this.arm, this.reaching);
    this.isBusy = lengthOf(this.walking) > 1e-9 || this.turning !== 0 || (gap > 0.01 && gap < gapBefore - 0.005);
    if (distance(held ? nearestPoint(held, body.centre) : at, body.centre) > this.span + SLACK) {
      this.hold(undefined);
      this.arm = frame.ownPlace(body.centre);
      hand.setTranslation(body.centre, true);
    }
    for (const other of this.leaving) {
      const isAtHand = distance(nearestPoint(other, at), at) < HAND_RADIUS;
      const nearest = nearestPoint(other, body.centre);
      if (isAtHand || distance(nearestPoint(body, nearest), nearest) < 0.01) continue;
      other.collider.setCollisionGroups(groups(0));
      this.leaving.delete(other);
    }
    this.publish();
  }

  /** The body is about to leave the simulation, or to be taken by another actor. */
  forget(other: Body): void {
    if (other === this.held) this.hold(undefined);
    this.leaving.delete(other);
  }

  remove(): void {
    this.hold(undefined);
    for (const other of this.leaving) other.collider.setCollisionGroups(groups(0));
    this.world.removeRigidBody(this.hand);
  }

  publish(): void {
    const { attributes, walking, turning } = this;
    const { thing } = this.body;
    if (attributes.get(thing, 'arm') !== undefined) attributes.set(thing, 'arm', attributes.vec3(this.arm));
    attributes.set(thing, 'walking', lengthOf(walking) > 1e-9 ? attributes.vec2(walking) : undefined);
    attributes.set(thing, 'turning', turning === 0 ? undefined : rounded(turning));
    attributes.set(thing, 'holding', this.held?.thing ?? null);
  }

  private hold(wanted: Body | undefined): void {
    const { hand, held } = this;
    if (held) {
      this.leaving.add(held);
      held.rigid.setGravityScale(1, true);
      hand.setTranslation(held.centre, true);
      hand.setLinvel(ZERO, true);
    }
    this.held = wanted;
    this.isStill = false;
    hand.setEnabled(wanted === undefined);
    if (wanted === undefined) return;
    this.leaving.delete(wanted);
    wanted.collider.setCollisionGroups(groups(0, this.group));
    // The hand bears as much of the weight as its strength allows.
    const weight = wanted.rigid.mass() * GRAVITY;
    wanted.rigid.setGravityScale(weight < this.attributes.number(this.body.thing, 'strength') ? 0 : 1, true);
    this.arm = this.reaching = this.frame.ownPlace(wanted.centre);
  }

  private carry({ rigid }: Body, velocity: Vector, turnRate: number, seconds: number): void {
    const most = (this.attributes.number(this.body.thing, 'strength') * seconds) / rigid.mass();
    // No faster than it can be stopped in what is left of the way.
    const gap = distance(this.frame.worldPlace(this.reaching), rigid.translation());
    const isGoing = turnRate !== 0 || lengthOf(this.walking) > 0;
    const wanted = isGoing ? velocity : capped(velocity, Math.sqrt((most * gap) / seconds));
    const now = rigid.linvel();
    rigid.setLinvel(plus(now, capped(minus(wanted, now), most)), true);
    rigid.setAngvel(vector(0, 0, turnRate), true);
  }

  private withinSpan(place: Vector): Vector {
    const shoulder = vector(0, 0, this.body.centre.z);
    return plus(shoulder, capped(minus(place, shoulder), this.span));
  }
}
