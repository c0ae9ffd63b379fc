/** What the faculty shows of itself. */
import { round, sortBy } from 'es-toolkit';
import { FEATURES, type Primitive } from '../../language/faculties/concepts.ts';
import type { Vector } from '../../terms/space.ts';
import type { Mind } from './mind.ts';
import type { Concept } from './objects.ts';
import type { Part } from './part.ts';
import { pointsOf, type Place } from './places.ts';
import type { Procedure } from './procedure.ts';
import type { Reason } from './urges.ts';

type Point = readonly [x: number, y: number];

export type PrototypePicture = Readonly<{
  goal: string;
  count: number;
  /** In the order of `FEATURES`. */
  means: readonly number[];
  deviations: readonly number[];
}>;

export type ProcedurePicture = Readonly<{
  name: string;
  stance: number;
  steps: readonly Readonly<{ operator: Primitive; state: readonly number[] }>[];
  isSkilled: boolean;
  runs: number;
  errors: readonly number[];
}>;

/** Each part is its centre, length, width and facing, and then what it is taken for. */
export type MapPicture = Readonly<{
  parts: readonly (readonly [...Point, number, number, number, string])[];
  places: readonly Point[];
  routes: readonly (readonly Point[])[];
  /** Counted from 1, and 0 for none. */
  here: number;
  body: readonly [...Point, heading: number];
}>;

export type ConceptsPicture = Readonly<{
  reason: Reason | null;
  /** The goals and operators that are under way, the outermost first. */
  stack: readonly string[];
  prototypes: readonly PrototypePicture[];
  procedures: readonly ProcedurePicture[];
  map: MapPicture;
}>;

const MOST = { prototypes: 12, procedures: 6, parts: 60, routes: 40 };

const brief = (value: number): number => round(value, 2) + 0;
const pointOf = ({ x, y }: Vector): Point => [brief(x), brief(y)];

function prototypeOf({ goal, prototype }: Concept): PrototypePicture {
  const deviations = FEATURES.map((_, feature) => brief(prototype.deviation(feature)));
  return { goal, count: prototype.count, means: prototype.means.map(brief), deviations };
}

function procedureOf({ name, stance, steps, isSkilled, runs, errors }: Procedure): ProcedurePicture {
  const shown = steps.map(({ operator, state }) => ({ operator, state: state.means.map(brief) }));
  return { name, stance: brief(stance), steps: shown, isSkilled, runs, errors: stance > 0 ? errors.map(brief) : [] };
}

function partOf({ at, size, facing, effect, isObstacle, isHandy }: Part): MapPicture['parts'][number] {
  const kind = effect?.concept.goal ?? (isHandy ? 'thing' : isObstacle ? 'wall' : 'mark');
  return [...pointOf(at), brief(size.x), brief(size.y), brief(facing), kind];
}

export function pictureOf(mind: Mind, reason: Reason | undefined, here: Place | undefined): ConceptsPicture {
  const { objects, procedures, surroundings, places, solver, now } = mind;
  return {
    reason: reason ?? null,
    stack: [...solver.stack],
    prototypes: sortBy(objects.all, ['goal']).slice(0, MOST.prototypes).map(prototypeOf),
    procedures: procedures.all.slice(-MOST.procedures).map(procedureOf),
    map: {
      parts: [...surroundings.parts].slice(-MOST.parts).map(partOf),
      places: places.all.map(({ at }) => pointOf(at)),
      routes: places.routes.slice(-MOST.routes).map((route) => pointsOf(route).map(pointOf)),
      here: here ? places.all.indexOf(here) + 1 : 0,
      body: [...pointOf(now.pose.origin), brief(now.pose.heading)],
    },
  };
}
