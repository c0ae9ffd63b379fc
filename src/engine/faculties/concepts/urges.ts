/** What each drive calls for, the most pressing first. An urge gives an operator if there is anything to apply it to. */
import { minBy } from 'es-toolkit';
import type { Motive } from '../../language/faculties/concepts.ts';
import { distance, Frame, rounded, vector, wrapped, type Vector } from '../../terms/space.ts';
import type { Value } from '../../terms/value.ts';
import { numberIn, valueIn, vectorOf } from '../body.ts';
import { aside, bearingTo, distanceTo, near } from './goals.ts';
import { Progress, type Operator, type Task } from './means-ends.ts';
import type { Mind } from './mind.ts';
import { featuresOf } from './objects.ts';
import type { Part } from './part.ts';
import { performing } from './performer.ts';
import type { Place } from './places.ts';
import type { Procedure } from './procedure.ts';
import { SURE_ANGLE } from './surroundings.ts';

export interface Plan {
  readonly operator: Operator;
  /** After a failure, so that it does not try the same again at once. */
  readonly giveUp?: () => void;
}

export type Reason = Motive | 'a goal';

/** `subject` is the drive, or the name of the procedure that a goal asks for. */
export type Urge = (mind: Mind, subject: Value) => Plan | undefined;

/** With less hunger than this, it could not feel that a thing stills it. */
const LEAST_HUNGER = 0.02;
const [FRAMES_TO_BORE, FRAMES_TO_STALE, FRAMES_SHUNNED] = [20, 20, 100];
/** Food that it has not seen for this long counts as twice as far. */
const FRAMES_TO_DOUBT = 200;
const ARRIVED = 0.25;

function withdraw(mind: Mind): Plan {
  function* apply(): Task {
    const progress = new Progress(10);
    for (let pain; (pain = numberIn(mind.now.readings, 'pain') ?? 0) > 0; yield) {
      if (!progress.holds(pain)) return false;
      const [bump] = mind.now.bumps;
      mind.command('reach', []);
      if (bump !== undefined)
        mind.command(
          'move',
          [-Math.cos(bump), -Math.sin(bump)].map((part) => rounded(0.2 * part)),
        );
    }
    return true;
  }
  return { operator: { says: 'draw back', needs: [], apply } };
}

function available({ surroundings, watcher, frames }: Mind, fits: (part: Part) => boolean): Part[] {
  return [...surroundings.parts].filter((part) => part.shunnedUntil <= frames && part !== watcher.thing && fits(part));
}

function nearest(mind: Mind, parts: readonly Part[]): Part | undefined {
  return minBy(parts, ({ at, seen }) => distanceTo(mind, at) + (seen ? 0 : 1));
}

function shun(mind: Mind, part: Part): void {
  part.shunnedUntil = mind.frames + FRAMES_SHUNNED;
}

function applying(mind: Mind, says: string, procedure: Procedure, thing: Part, target?: Part): Plan {
  return { operator: performing(mind, procedure, thing, target, says), giveUp: () => shun(mind, thing) };
}

/** A fair match or an old memory will do, unless a better one is not much further. */
function feed(mind: Mind): Plan | undefined {
  const foods = available(mind, ({ isHandy, effect }) => isHandy && effect?.concept.goal === 'hunger');
  const wayTo = (food: Part): number => mind.places.course(mind.now.pose.origin, food.at, food)?.length ?? Infinity;
  const costOf = (food: Part): number =>
    (wayTo(food) * (1 + food.frames.unseen / FRAMES_TO_DOUBT)) / (1 + food.effect!.degree);
  const thing = minBy(foods, costOf);
  return thing && applying(mind, 'eat what it knows for food', mind.procedures.eat, thing);
}

function playing({ objects }: Mind, part: Part, roles: readonly string[]): boolean {
  return objects.recognise(featuresOf(part), roles) !== undefined;
}

function taste(mind: Mind): Plan | undefined {
  if ((numberIn(mind.now.readings, 'hunger') ?? 0) < LEAST_HUNGER) return undefined;
  const roles = mind.procedures.all.flatMap((procedure) => procedure.roles);
  const isNew = (part: Part): boolean => part.isHandy && !part.effect?.isFamiliar && !playing(mind, part, roles);
  const thing = nearest(mind, available(mind, isNew));
  return thing && applying(mind, 'taste a new thing', mind.procedures.eat, thing);
}

/** It looks where the action is, or will be: at the thing, or just ahead of the actor. */
function watch(mind: Mind): Plan | undefined {
  const actor = nearest(
    mind,
    available(mind, ({ isActor }) => isActor),
  );
  if (actor === undefined) return undefined;
  const handOf = ({ seen }: Part): Vector => vectorOf(seen && valueIn(seen.readings, 'arm'));
  const axesOf = ({ at, seen }: Part): Frame => new Frame(at, mind.now.pose.heading + (seen?.facing ?? 0));
  const focusOf = (thing: Part): Vector => (thing.seen ? axesOf(thing).worldPlace(vector(0.6, 0, 0)) : thing.at);
  function* apply(thing: Part): Task {
    for (let [idle, hand] = [0, handOf(thing)]; idle < FRAMES_TO_BORE; idle++) {
      const moving = mind.watcher.thing;
      if (moving || distance(hand, handOf(thing)) > 0.1) [idle, hand] = [0, handOf(thing)];
      const bearing = bearingTo(mind, moving?.at ?? focusOf(thing));
      if (Math.abs(bearing) > SURE_ANGLE / 4) mind.command('turn', [bearing], thing);
      yield;
      if (!mind.surroundings.parts.has(thing)) return true;
    }
    shun(mind, thing);
    return true;
  }
  const needs = [aside(mind, actor, axesOf(actor))];
  return { operator: { says: 'watch another', needs, apply: () => apply(actor) }, giveUp: () => shun(mind, actor) };
}

/** With the nearest things that fit its roles. */
function casting(mind: Mind, verb: string, procedure: Procedure): Plan | undefined {
  const fitting = (role: string): Part[] => available(mind, (part) => playing(mind, part, [role]));
  const thing = nearest(mind, fitting(procedure.roles[0]));
  const target = nearest(
    mind,
    fitting(procedure.roles[1]).filter((part) => part !== thing),
  );
  if (thing === undefined || (procedure.stance > 0 && target === undefined)) return undefined;
  return applying(mind, `${verb} ${procedure.name}`, procedure, thing, target);
}

function practise(mind: Mind): Plan | undefined {
  return mind.procedures.all.flatMap((each) => (each.needsPractice && casting(mind, 'practise', each)) || [])[0];
}

function obey(mind: Mind, name: Value): Plan | undefined {
  const procedure = mind.procedures.all.find((each) => each.name === name);
  return procedure === mind.procedures.eat ? feed(mind) : procedure && casting(mind, 'carry out', procedure);
}

function* lookRound(mind: Mind, known: Place | undefined): Task {
  const parts = new Set(mind.surroundings.inView);
  const progress = new Progress(3);
  // Its view covers the rest.
  for (let left = 2 * Math.PI - SURE_ANGLE; left > 0.01;) {
    if (!progress.holds(left)) return false;
    const { heading } = mind.now.pose;
    mind.command('turn', [rounded(left)]);
    yield;
    left -= wrapped(mind.now.pose.heading - heading);
    for (const part of mind.surroundings.inView) parts.add(part);
  }
  mind.surveyed(parts, known);
  return true;
}

function survey(mind: Mind): Plan | undefined {
  if (mind.places.all.length > 0) return undefined;
  return { operator: { says: 'look round', needs: [], apply: () => lookRound(mind, undefined) } };
}

/** A wall that it finds on the way may put the spot out of reach, or make another the better. So it then chooses anew. */
function explore(mind: Mind): Plan | undefined {
  const { places, surroundings, now } = mind;
  const at = places.frontier(now.pose.origin);
  if (at === undefined) return undefined;
  const [there, { found }] = [near(mind, { at }, ARRIVED), surroundings.changes];
  const hasNews = (): boolean => surroundings.changes.found !== found;
  const need = { ...there, means: () => (hasNews() ? undefined : there.means()) };
  const giveUp = (): void => (hasNews() ? undefined : places.giveUp(at));
  return { operator: { says: 'explore', needs: [need], apply: () => lookRound(mind, undefined) }, giveUp };
}

/** Things move, and doors open. */
function revisit(mind: Mind): Plan | undefined {
  const place = minBy(mind.places.all, ({ surveyed }) => surveyed);
  if (place === undefined || mind.frames < place.surveyed + FRAMES_TO_STALE) return undefined;
  // So that one that cannot be reached does not keep it from the others.
  place.surveyed = mind.frames;
  // From further off, as from its doorway, much of a room stays hidden.
  const needs = [near(mind, place, mind.settings.extent / 4)];
  return { operator: { says: 'look again at a place', needs, apply: () => lookRound(mind, place) } };
}

/** One urge, so that news of somewhere to explore does not cut a look round short. */
const roam = (mind: Mind): Plan | undefined => explore(mind) ?? revisit(mind);

export const URGES: Readonly<Record<Reason, readonly Urge[]>> = {
  'a goal': [obey],
  pain: [withdraw],
  hunger: [feed, survey, taste, roam],
  curiosity: [watch, taste, practise, survey, roam],
};

/** Whether success in that urge is success of the drive. A search for food does not still hunger. */
export function meets(reason: Reason, urge: Urge): boolean {
  return reason !== 'hunger' || urge === feed;
}
