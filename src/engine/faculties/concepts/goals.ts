/** The transform goals of a body, each with the operator that it retrieves. */
import { range, sortBy } from 'es-toolkit';
import { bearingOf, distance, Frame, minus, rounded, vector, type Vector } from '../../terms/space.ts';
import { Progress, type Goal, type Operator, type Task } from './means-ends.ts';
import type { Mind } from './mind.ts';
import type { Part } from './part.ts';
import { SURE_ANGLE } from './surroundings.ts';
import { gapTo, isClear } from './ways.ts';

/** In radians: it walks while it turns by this much. */
const ASKEW = 0.4;
/** In metres. */
const [THERE, CLOSE, LANE] = [0.06, 0.6, 0.9];
const FRAMES_TO_FIND = 5;

export function bearingTo({ now }: Mind, point: Vector): number {
  return rounded(bearingOf(now.pose.ownPlace(point)));
}

export function distanceTo({ now }: Mind, point: Vector): number {
  return distance(now.pose.origin, point);
}

export function facing(mind: Mind, spot: { readonly at: Vector }, within: number): Goal {
  const difference = (): number => Math.abs(bearingTo(mind, spot.at));
  function* turn(): Task {
    for (const progress = new Progress(3); difference() > within; yield) {
      if (!progress.holds(difference())) return false;
      mind.command('turn', [bearingTo(mind, spot.at)]);
    }
    mind.command('turn', [0]);
    return true;
  }
  return {
    says: 'face it',
    isMet: () => difference() <= within,
    means: () => ({ says: 'turn', needs: [], apply: turn }),
  };
}

/** It ends early, and well, once `isEnough` or when it sees that the way is blocked. The goal then looks for other means. */
function slide(mind: Mind, to: Vector, says: string, isEnough: () => boolean, thing: Part | undefined): Operator {
  const { surroundings } = mind;
  const isOpen = (): boolean =>
    isClear(
      surroundings.blocks((part) => part !== thing),
      mind.now.pose.origin,
      to,
    );
  function* apply(): Task {
    try {
      const progress = new Progress(5);
      do {
        if (!progress.holds(distanceTo(mind, to))) return false;
        mind.command('turn', [bearingTo(mind, to)], thing);
        mind.command('move', [rounded(distanceTo(mind, to))], thing);
        yield;
      } while (distanceTo(mind, to) > THERE && !isEnough() && isOpen());
      return true;
    } finally {
      mind.command('move', [0]);
    }
  }
  return { says, needs: [facing(mind, { at: to }, ASKEW)], apply };
}

/** `thing` is what lies there, and so is not in the way. */
export function near(mind: Mind, spot: { readonly at: Vector }, within: number, thing?: Part): Goal {
  const { surroundings, places } = mind;
  const isGone = (): boolean => thing !== undefined && !surroundings.parts.has(thing);
  const isMet = (): boolean =>
    distanceTo(mind, spot.at) <= within && isClear(surroundings.screens(thing), mind.now.pose.origin, spot.at);
  const means = (): Operator | undefined => {
    const { at } = spot;
    const course = isGone() ? undefined : places.course(mind.now.pose.origin, at, thing);
    const next = course?.points.find((point) => distanceTo(mind, point) > THERE);
    const isEnough = (): boolean => isMet() || isGone() || distance(at, spot.at) > within;
    const says = next === at ? 'walk straight there' : course?.points.at(-1) === at ? 'walk round' : 'follow the route';
    return next && slide(mind, next, says, isEnough, thing);
  };
  return { says: thing ? 'be near it' : 'be there', isMet, means };
}

function seeing(mind: Mind, thing: Part): Goal {
  function* apply(): Task {
    for (let frame = 0; frame < FRAMES_TO_FIND && !thing.seen; frame++) yield;
    if (!thing.seen) mind.surroundings.drop(thing);
    return thing.seen !== undefined;
  }
  const look = { says: 'look for it', needs: [facing(mind, thing, SURE_ANGLE / 2)], apply };
  return { says: 'see it', isMet: () => thing.seen !== undefined, means: () => look };
}

function emptyHanded(mind: Mind): Goal {
  const isMet = (): boolean => mind.now.held === undefined;
  function* apply(): Task {
    mind.command('release', []);
    yield;
    mind.command('reach', []);
    return isMet();
  }
  return { says: 'have a free hand', isMet, means: () => ({ says: 'let go', needs: [], apply }) };
}

/** Its arm may be shorter than it thinks, so after a grasp that fails from afar it tries again from nearer. */
export function holding(mind: Mind, thing: Part): Goal {
  const isMet = (): boolean => mind.surroundings.held === thing;
  let { span } = mind.settings;
  function* apply(): Task {
    mind.command('grasp', [thing.seen!.slot], thing);
    yield;
    const far = distanceTo(mind, thing.at);
    span = Math.max(CLOSE, far / 2);
    return isMet() || (thing.seen !== undefined && far > CLOSE);
  }
  const needs = (): Goal[] => [emptyHanded(mind), near(mind, thing, span, thing), seeing(mind, thing)];
  return { says: 'hold it', isMet, means: () => ({ says: 'grasp', needs: needs(), apply }) };
}

/** Goes to the nearest of the spots that has room to stand, and a view of the target. */
function placing(mind: Mind, says: string, spots: readonly Vector[], target: Part): Operator | undefined {
  const blocks = mind.surroundings.blocks((part) => part !== target);
  const screens = mind.surroundings.screens(target);
  const at = sortBy(spots, [(spot) => distanceTo(mind, spot)]).find(
    (spot) => blocks.every((block) => gapTo(block, spot) > block.margin) && isClear(screens, spot, target.at),
  );
  function* apply(spot: Vector): Task {
    mind.command('reach', []);
    return yield* mind.solver.transform(near(mind, { at: spot }, THERE));
  }
  return at && { says, needs: [], apply: () => apply(at) };
}

export function standing(mind: Mind, target: Part, far: number): Goal {
  const ring = (): Vector[] => {
    const bearing = bearingOf(minus(mind.now.pose.origin, target.at));
    return range(24).map((step) => new Frame(target.at, bearing + (step * Math.PI) / 12).worldPlace(vector(far, 0, 0)));
  };
  return {
    says: 'stand off the target',
    isMet: () => Math.abs(distanceTo(mind, target.at) - far) <= 1.5 * THERE,
    means: () => placing(mind, 'carry it', ring(), target),
  };
}

/** Out of the lane ahead of an actor, whose axes are `axes`. With no room for that, it stays. */
export function aside(mind: Mind, actor: Part, axes: Frame): Goal {
  const own = (): Vector => axes.ownPlace(mind.now.pose.origin);
  const spots = (): Vector[] => [-1, 1].map((side) => axes.worldPlace(vector(own().x, side * (LANE + 0.3), 0)));
  const means = (): Operator | undefined => placing(mind, 'step aside', spots(), actor);
  return { says: 'be out of its way', isMet: () => own().x < 0 || Math.abs(own().y) > LANE || !means(), means };
}
