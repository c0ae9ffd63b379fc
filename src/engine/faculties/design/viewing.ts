/** The perceptual actions: View_Surface, View_Object and View_Move. */
import { meanBy, minBy, range } from 'es-toolkit';
import { distance, lengthOf, plus, times, type Vector } from '../../terms/space.ts';
import { membersOf } from '../../terms/value.ts';
import { valueIn, vectorOf } from '../body.ts';
import { ahead, flat, heading } from './footprint.ts';
import { obstaclesIn } from './layout.ts';
import type { Motor, Routine } from './motor.ts';
import { ringAbout } from './route.ts';
import type { Structure } from './structure.ts';
import { beamsAt, elementOf, joined, surfacesIn } from './surfaces.ts';
import type { Thing } from './thing.ts';

/** What moves for longer is restless. */
const MOST_WATCHED_FRAMES = 80;
/** Bearings: within the first a thing is well in view, and beyond the second it is about to leave it. */
const [IN_VIEW, LEAVING] = [0.6, 0.7];
const LOOK_AHEAD_S = 0.2;

export function* viewSurfaces(motor: Motor, thing: Thing): Routine {
  thing.looks++;
  thing.isStale = true;
  yield* motor.face(thing.place, IN_VIEW);
  if (!thing.isInView) return;
  const beams = beamsAt(thing.seen, thing.axesFrom(motor.now.pose));
  motor.look(beams);
  yield;
  const own = thing.axesFrom(motor.now.pose);
  const views = membersOf(valueIn(motor.now.readings, 'views'));
  const raster = beams.map((beam, at) => {
    const [slot, place, normal] = membersOf(views[at]);
    return slot === thing.seen.slot
      ? elementOf(beam, { place: vectorOf(place), normal: vectorOf(normal) }, own)
      : undefined;
  });
  thing.surfaces = joined(thing.surfaces, surfacesIn(raster));
}

/** To a corner of the thing other than where it stands, from which two of its sides show. */
export function* goRound(motor: Motor, structure: Structure, thing: Thing): Routine {
  const far = lengthOf(thing.seen.size) / 2;
  const corners = [0.7, 1.1].flatMap((gap) =>
    range(4).map((at) => ahead(flat(thing.place), heading(thing.facing + ((at + 0.5) * Math.PI) / 2), far + gap)),
  );
  const fresh = corners.filter((corner) => distance(corner, motor.now.pose.origin) > 0.5);
  yield* motor.goTo(fresh, thing.place, obstaclesIn(structure.layout()));
}

export function* lookAround(motor: Motor, isEnough: () => boolean = () => false): Routine {
  for (let third = 0; third < 3 && !isEnough(); third++) yield* motor.turn((2 * Math.PI) / 3);
}

/** It looks where the thing was heading, then around, and then from there. What it cannot find it forgets. */
export function* find(motor: Motor, structure: Structure, thing: Thing): Routine {
  const isFound = (): boolean => !thing.isLost;
  const guess = flat(plus(thing.place, times(thing.motion, LOOK_AHEAD_S)));
  yield* motor.face(guess);
  yield* lookAround(motor, isFound);
  if (!isFound()) yield* explore(motor, structure, guess, isFound);
  if (!isFound()) structure.forget(thing);
}

/** From the far side of a place, where other things hide other things. */
export function* explore(motor: Motor, structure: Structure, place: Vector, isEnough?: () => boolean): Routine {
  const { origin } = motor.now.pose;
  const beyond = ringAbout(place, 1).filter((stand) => distance(stand, origin) > distance(place, origin));
  yield* motor.goTo(beyond, place, obstaclesIn(structure.layout()));
  yield* lookAround(motor, isEnough);
}

/** Until all is still. It turns to keep in view the places that the motions predict. */
export function* watch(motor: Motor, structure: Structure): Routine {
  for (let [frames, quiet] = [0, 0]; quiet < 2; frames++) {
    const moving = structure.things.filter(({ isMoving }) => isMoving);
    quiet = moving.length > 0 ? 0 : quiet + 1;
    if (frames >= MOST_WATCHED_FRAMES) for (const thing of moving) thing.isRestless = true;
    const bearings = moving.map(({ place, motion }) => motor.bearingTo(plus(place, times(motion, LOOK_AHEAD_S))));
    if (bearings.some((bearing) => Math.abs(bearing) > LEAVING))
      motor.send(
        'turn',
        meanBy(bearings, (each) => each),
      );
    yield;
  }
  if (motor.now.isBusy) yield* motor.finish();
}

/** Of several, the one that takes the least turning. */
export function handiest(motor: Motor, things: readonly Thing[]): Thing | undefined {
  return minBy(things, ({ place }) => Math.abs(motor.bearingTo(place)));
}
