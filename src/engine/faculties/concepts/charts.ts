/** Saves a map, and knows it again. A saved map has axes of its own, so it is of no use until a place of it is recognised. */
import { maxBy } from 'es-toolkit';
import type { SavedChart } from '../../language/faculties/concepts.ts';
import { distance, Frame, minus, wrapped, ZERO, type Vector } from '../../terms/space.ts';
import { Part, pointOf, savedPoint } from './part.ts';
import type { Place, Places } from './places.ts';
import type { Surroundings } from './surroundings.ts';

/** A place is recognised by at least so many landmarks, which must be this share of those in sight. */
const [LANDMARKS, AGREEING] = [3, 0.66];
/** In metres. A part that has varied by more than this is no landmark. */
const SLACK = 0.25;

export function saveChart({ parts: known }: Surroundings, { all, routes }: Places): SavedChart {
  const parts = [...known];
  const indexes = (its: Set<Part>): number[] => parts.flatMap((part, index) => (its.has(part) ? index : []));
  return [
    parts.map((part) => part.save()),
    all.map((place) => [savedPoint(place.at), indexes(place.parts)]),
    routes.map(({ ends, corners }) => [all.indexOf(ends[0]), all.indexOf(ends[1]), corners.map(savedPoint)]),
  ];
}

function isLandmark({ shape, isHandy, spot }: Part): boolean {
  return shape === 'box' && !isHandy && Math.hypot(spot.deviation(0), spot.deviation(1)) < SLACK;
}

/** The two ways in which the saved axes could lie, if these are one thing. */
function alignments(now: Part, old: Part): Frame[] {
  return [0, Math.PI].map((half) => {
    const heading = wrapped(now.facing - old.facing + half);
    return new Frame(minus(now.at, new Frame(ZERO, heading).worldPlace(old.at)), heading);
  });
}

/** Where the saved axes lie in the present ones, if the parts that are seen now are on that map. */
export function recogniseChart([saved]: SavedChart, seen: ReadonlySet<Part>): Frame | undefined {
  const known = saved.map((part) => Part.load(part)).filter(isLandmark);
  const landmarks = [...seen].filter(isLandmark);
  const pairs = landmarks.flatMap((now) => known.filter((old) => old.looksLike(now, 2)).map((old) => ({ now, old })));
  const rated = pairs
    .flatMap(({ now, old }) => alignments(now, old))
    .map((axes) => {
      const gaps = pairs.map(({ now, old }) => distance(axes.worldPlace(old.at), now.at)).filter((gap) => gap < SLACK);
      return { axes, count: gaps.length, fit: gaps.reduce((sum, gap) => sum + 1 - gap, 0) };
    });
  const best = maxBy(rated, ({ fit }) => fit);
  return best && best.count >= Math.max(LANDMARKS, AGREEING * landmarks.length) ? best.axes : undefined;
}

/** Adds a saved map to the present one. Where both have a thing, the present sighting stands. */
export function adoptChart(chart: SavedChart, axes: Frame, surroundings: Surroundings, places: Places): void {
  const here = (point: readonly number[]): Vector => axes.worldPlace(pointOf(point));
  const present = [...surroundings.parts];
  const parts = chart[0].map(([shape, size, color, facing, [count, at, squares]]) => {
    const part = Part.load([shape, size, color, facing + axes.heading, [count, savedPoint(here(at)), squares]]);
    return present.find((now) => distance(now.at, part.at) < SLACK && part.looksLike(now, 2)) ?? part;
  });
  const all = chart[1].map(([at, its]): Place => ({
    at: here(at),
    parts: new Set(its.map((index) => parts[index]!)),
    surveyed: 0,
  }));
  for (const part of parts) surroundings.parts.add(part);
  places.all.push(...all);
  for (const [from, to, corners] of chart[2])
    places.routes.push({ ends: [all[from]!, all[to]!], corners: corners.map(here) });
}
