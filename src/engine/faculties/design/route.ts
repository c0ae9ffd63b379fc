/** Where the body can stand, and the way there. */
import { minBy, range, sortBy } from 'es-toolkit';
import { distance, minus, unit, type Vector } from '../../terms/space.ts';
import { ahead, disc, extentOf, freeRun, gapBetween, heading, leftOf, type Footprint } from './footprint.ts';

/** That of the library's body, and a little more. */
const BODY_RADIUS = 0.29;

export function ringAbout(centre: Vector, radius: number): Vector[] {
  return range(16).map((at) => ahead(centre, heading((at * Math.PI) / 8), radius));
}

export function hasRoom(place: Vector, obstacles: readonly Footprint[]): boolean {
  const body = disc(place, BODY_RADIUS);
  return obstacles.every((each) => gapBetween(body, each) > 0);
}

function isClear(from: Vector, to: Vector, obstacles: readonly Footprint[]): boolean {
  const [body, direction, far] = [disc(from, BODY_RADIUS), unit(minus(to, from)), distance(from, to)];
  return obstacles.every((each) => freeRun(body, direction, each) >= far);
}

function cornersOf(obstacle: Footprint): Vector[] {
  const { centre, axis } = obstacle;
  const out = (from: Vector, side: Vector): Vector[] =>
    [1, -1].map((sign) => ahead(from, side, sign * (extentOf(obstacle, side) + BODY_RADIUS + 0.03)));
  return out(centre, axis).flatMap((end) => out(end, leftOf(axis)));
}

/** The turning points of the shortest way to any of `goals`, which is the last of them. Dijkstra's, over the corners. */
export function routeTo(from: Vector, goals: readonly Vector[], obstacles: readonly Footprint[]): Vector[] | undefined {
  const ends = sortBy(
    goals.filter((goal) => hasRoom(goal, obstacles)),
    [(goal) => distance(from, goal)],
  );
  if (ends.length === 0) return undefined;
  if (isClear(from, ends[0]!, obstacles)) return [ends[0]!];
  const corners = obstacles.flatMap(cornersOf).filter((corner) => hasRoom(corner, obstacles));
  const open = new Set(
    [from, ...ends, ...corners].map((place) => ({ place, far: place === from ? 0 : Infinity, way: [] as Vector[] })),
  );
  for (;;) {
    const next = minBy([...open], ({ far }) => far);
    if (next === undefined || next.far === Infinity) return undefined;
    if (ends.includes(next.place)) return next.way;
    open.delete(next);
    for (const node of open) {
      const far = next.far + distance(next.place, node.place);
      if (far < node.far && isClear(next.place, node.place, obstacles))
        Object.assign(node, { far, way: [...next.way, node.place] });
    }
  }
}
