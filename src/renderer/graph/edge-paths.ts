/** SVG paths for edges. */
import type { Point } from './arrange.ts';
import { NODE_SIZE } from './arrange.ts';

const CORNER_RADIUS = 7;
/** How far an arc swings out, as a share of its length. */
const BULGE = 0.3;

const print = ({ x, y }: Point): string => `${x},${y}`;

function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function centreOf(position: Point): Point {
  return { x: position.x + NODE_SIZE.width / 2, y: position.y + NODE_SIZE.height / 2 };
}

/** Along a route of right angles, with its corners rounded. */
export function routedPath(route: readonly Point[]): string {
  const segments = route.map((point, index) => {
    const [before, after] = [route[index - 1], route[index + 1]];
    if (before === undefined) return `M${print(point)}`;
    if (after === undefined) return `L${print(point)}`;
    const near = (other: Point): Point =>
      between(point, other, Math.min(0.5, CORNER_RADIUS / Math.hypot(other.x - point.x, other.y - point.y)));
    return `L${print(near(before))}Q${print(point)} ${print(near(after))}`;
  });
  return segments.join('');
}

/** From the border of one node to that of another, given their positions, under whatever lies between. */
export function arcPath(source: Point, target: Point): string {
  const [from, to] = [centreOf(source), centreOf(target)];
  const middle = between(from, to, 0.5);
  const apex = { x: middle.x - (to.y - from.y) * BULGE, y: middle.y + (to.x - from.x) * BULGE };
  const border = (centre: Point): Point => {
    const sizes = Math.max(
      Math.abs(apex.x - centre.x) / NODE_SIZE.width,
      Math.abs(apex.y - centre.y) / NODE_SIZE.height,
    );
    return between(centre, apex, Math.min(1, 0.5 / sizes));
  };
  return `M${print(border(from))}Q${print(apex)} ${print(border(to))}`;
}
