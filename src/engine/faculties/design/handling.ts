/** The change actions: a push, which is the paper's Stretch_Hand or Sweep_Hand as the body happens to stand, and a put. */
import { distance, dot, minus, plus, times, vector, type Vector } from '../../terms/space.ts';
import { SLIGHT } from './changes.ts';
import { ahead, flat, strip, type Footprint } from './footprint.ts';
import { handAt, HOVER, obstaclesIn, type Layout, type Push, type Put } from './layout.ts';
import type { Motor, Routine } from './motor.ts';
import { hasRoom, ringAbout } from './route.ts';
import type { Thing } from './thing.ts';

/** How far from its work the body stands, by preference. The library's arm spans 1.2 from half a metre up. */
const STAND_OFFS = [0.7, 0.9];
const MOST_REACH = 1.08;
/** It keeps out of the line of a push for this far each way, whatever it expects. */
const LINE = 1.2;
const CARRIED_AHEAD = 0.5;
const DROP = 0.003;

function* approach(
  motor: Motor,
  points: readonly Vector[],
  obstacles: readonly Footprint[],
  lanes: readonly Footprint[] = [],
): Routine<boolean> {
  const middle = flat(times(points.reduce(plus), 1 / points.length));
  const { origin } = motor.now.pose;
  const here = distance(origin, middle) > STAND_OFFS[0]! - 0.1 ? [origin] : [];
  const stands = [...here, ...STAND_OFFS.flatMap((radius) => ringAbout(middle, radius))].filter(
    (stand) => points.every((point) => distance(stand, flat(point)) < MOST_REACH) && hasRoom(stand, lanes),
  );
  return yield* motor.goTo(stands, middle, obstacles);
}

function isWhereThought(thing: Thing, { centre }: Footprint): boolean {
  thing.isLost ||= !thing.isInView;
  return thing.isInView && distance(flat(thing.place), centre) < SLIGHT;
}

/** Brings the hand above where the push starts. Returns its speed, or nothing if the push cannot be made. */
export function* prepare(
  motor: Motor,
  thing: Thing,
  push: Push,
  stroke: number,
  layout: Layout,
  lanes: readonly Footprint[],
): Routine<number | undefined> {
  const { piece, direction } = push;
  const start = handAt(push);
  const line = strip(ahead(piece.centre, direction, -LINE), ahead(piece.centre, direction, LINE), 0.1);
  const points = [start, ahead(start, direction, stroke)];
  const isThere = yield* approach(motor, points, obstaclesIn(layout), [line, ...lanes]);
  if (!isThere || !isWhereThought(thing, piece)) return undefined;
  return yield* motor.reach({ ...start, z: HOVER });
}

/** Returns how far short of its end the hand was stopped. */
export function* strike(motor: Motor, push: Push, stroke: number): Routine<number> {
  const start = handAt(push);
  const end = ahead(start, push.direction, stroke + SLIGHT);
  yield* motor.reach(start);
  yield* motor.reach(end);
  const shortfall = dot(minus(end, motor.hand), push.direction);
  yield* motor.raiseTo(HOVER);
  motor.send('reach');
  return shortfall;
}

/** `fast` if the thing would not come, and `barred` if the body could not get to it or to the place. */
export function* carry(
  motor: Motor,
  thing: Thing,
  { piece, place }: Put,
  layout: Layout,
): Routine<'done' | 'fast' | 'barred'> {
  const isThere = yield* approach(motor, [piece.centre], obstaclesIn(layout));
  if (!isThere || !isWhereThought(thing, piece)) return 'barred';
  const height = thing.place.z;
  motor.send('grasp', thing.seen.slot);
  yield;
  if (motor.now.held === undefined) return 'fast';
  yield* motor.raiseTo(HOVER + height);
  if (motor.hand.z < height + HOVER / 2) return (yield* setDown(motor, piece.centre, height), 'fast');
  motor.reachOwn(vector(CARRIED_AHEAD, 0, HOVER + height));
  const others = obstaclesIn(layout, piece);
  const hasArrived = yield* approach(motor, [place], others);
  if (!hasArrived) yield* approach(motor, [piece.centre], others);
  yield* setDown(motor, hasArrived ? place : piece.centre, height);
  return hasArrived ? 'done' : 'barred';
}

function* setDown(motor: Motor, place: Vector, height: number): Routine {
  yield* motor.reach({ ...place, z: HOVER + height });
  yield* motor.reach({ ...place, z: height + DROP });
  // What is let go keeps its motion.
  yield;
  motor.send('release');
  yield;
  yield* motor.raiseTo(HOVER);
  motor.send('reach');
}
