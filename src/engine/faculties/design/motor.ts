/** The body's commands, as routines that take as many frames as the body does. A `yield` waits for the next readings. */
import { bearingOf, distance, minus, rounded, vector, wrapped, type Vector } from '../../terms/space.ts';
import { Atom, type Value } from '../../terms/value.ts';
import type { Sensed } from '../body.ts';
import type { FacultyPort, Heard } from '../faculty.ts';
import { flat, type Footprint } from './footprint.ts';
import { routeTo } from './route.ts';
import type { Beam } from './surfaces.ts';

export type Routine<Result = void> = Generator<void, Result, void>;

/** A body that is still busy after so many frames is not waited for. */
const MOST_FRAMES = 200;

export class Motor {
  /** What its commands rest on. */
  grounds: readonly Heard[] = [];

  constructor(
    private readonly port: FacultyPort,
    public now: Sensed,
  ) {}

  send(name: string, ...args: Value[]): void {
    const { port } = this;
    port.command(port.make('cmd', new Atom('fid', name), args), this.grounds);
  }

  *finish(): Routine {
    let frames = 0;
    do yield;
    while (this.now.isBusy && ++frames < MOST_FRAMES);
  }

  bearingTo(place: Vector): number {
    const { origin, heading } = this.now.pose;
    return wrapped(bearingOf(minus(place, origin)) - heading);
  }

  *turn(angle: number): Routine {
    this.send('turn', rounded(angle));
    yield* this.finish();
  }

  *face(place: Vector, within: number = 0.1): Routine {
    if (Math.abs(this.bearingTo(place)) > within) yield* this.turn(this.bearingTo(place));
  }

  /** Walks to one of `stands`, and ends up facing `target`. False if there is no way, or it was stopped. */
  *goTo(stands: readonly Vector[], target: Vector, obstacles: readonly Footprint[]): Routine<boolean> {
    const route = routeTo(this.now.pose.origin, stands, obstacles);
    if (route === undefined) return false;
    for (const place of route) {
      if (distance(place, this.now.pose.origin) < 0.02) continue;
      // It looks where it is going, unless that is only a step.
      if (distance(place, this.now.pose.origin) > 1) yield* this.face(place, 0.8);
      const { x, y } = this.now.pose.ownPlace(place);
      this.send('move', rounded(x), rounded(y));
      yield* this.finish();
    }
    yield* this.face(target);
    return distance(this.now.pose.origin, flat(route.at(-1)!)) < 0.1;
  }

  /** Returns the greatest speed of the hand on the way. */
  *reach(place: Vector): Routine<number> {
    this.reachOwn(this.now.pose.ownPlace(place));
    let [fastest, before] = [0, this.now.arm];
    for (const _ of this.finish()) {
      yield;
      fastest = Math.max(fastest, (distance(before, this.now.arm) * 1e6) / this.port.frameUs);
      before = this.now.arm;
    }
    return fastest;
  }

  reachOwn({ x, y, z }: Vector): void {
    this.send('reach', this.port.make('vec3', rounded(x), rounded(y), rounded(z)));
  }

  /** Where the hand is, or the centre of what it holds. */
  get hand(): Vector {
    return this.now.pose.worldPlace(this.now.arm);
  }

  *raiseTo(height: number): Routine {
    yield* this.reach(vector(this.hand.x, this.hand.y, height));
  }

  look(beams: readonly Beam[]): void {
    this.send(
      'look',
      beams.map(([theta, phi]) => this.port.make('vec2', rounded(theta), rounded(phi))),
    );
  }
}
