/** Ways over the floor: straight where nothing blocks them, and else by the sides of what does. */
import { distance, plus, vector, type Vector } from '../../terms/space.ts';

/** The rectangle on which a thing stands, and how far to keep from it. */
export interface Block {
  readonly at: Vector;
  readonly half: Vector;
  readonly cos: number;
  readonly sin: number;
  readonly margin: number;
}

export interface Way {
  readonly length: number;
  /** Without its start, and with its end. */
  readonly points: readonly Vector[];
}

/** A corner is rounded this far outside the margin, so that a small slip does not block the way on. */
const BERTH = 0.1;

export const onFloor = ({ x, y }: Vector): Vector => vector(x, y, 0);

const along = ({ at, cos, sin }: Block, { x, y }: Vector): number => (x - at.x) * cos + (y - at.y) * sin;
const across = ({ at, cos, sin }: Block, { x, y }: Vector): number => (y - at.y) * cos - (x - at.x) * sin;

/** The margin at which the point would be on its edge. */
export function gapTo(block: Block, point: Vector): number {
  return Math.max(Math.abs(along(block, point)) - block.half.x, Math.abs(across(block, point)) - block.half.y);
}

/** A way may start or end within the margin, if it goes no nearer than that. */
function crosses(block: Block, from: Vector, to: Vector): boolean {
  const [x, y] = [along(block, from), across(block, from)];
  const [dx, dy] = [along(block, to) - x, across(block, to) - y];
  const margin = Math.max(0, Math.min(block.margin, gapTo(block, from) - 0.01, gapTo(block, to) - 0.01));
  const [width, depth] = [block.half.x + margin, block.half.y + margin];
  // They meet unless one of three axes separates them: the block's two, and the normal of the way.
  if (Math.abs(2 * x + dx) >= 2 * width + Math.abs(dx)) return false;
  if (Math.abs(2 * y + dy) >= 2 * depth + Math.abs(dy)) return false;
  return Math.abs(x * dy - y * dx) <= width * Math.abs(dy) + depth * Math.abs(dx);
}

export function isClear(blocks: readonly Block[], from: Vector, to: Vector): boolean {
  return !blocks.some((block) => crosses(block, from, to));
}

function cornersOf({ at, half, cos, sin, margin }: Block): Vector[] {
  const [width, depth] = [half.x + margin + BERTH, half.y + margin + BERTH];
  return [-width, width].flatMap((x) =>
    [-depth, depth].map((y) => plus(at, vector(x * cos - y * sin, x * sin + y * cos, 0))),
  );
}

/** The shortest ways from one point that are no longer than `limit`. */
export class Ways {
  private readonly blocks: readonly Block[];
  /** To the start and to each corner that can be reached. */
  private readonly reached: { readonly at: Vector; readonly way: Way }[];

  constructor(
    blocks: readonly Block[],
    start: Vector,
    private readonly limit: number,
    private readonly spend: (units: number) => void,
  ) {
    this.blocks = blocks.filter((block) => gapTo(block, start) < limit + block.margin);
    this.reached = [{ at: start, way: { length: 0, points: [] } }];
    const isFree = (corner: Vector): boolean => this.blocks.every((block) => gapTo(block, corner) > block.margin);
    const corners = this.blocks.flatMap(cornersOf).filter((at) => distance(at, start) < limit && isFree(at));
    const open = new Map<Vector, Way | undefined>(corners.map((at) => [at, undefined]));
    for (let last = this.reached[0]; last; last = this.settleNearest(open)) {
      for (const [at, way] of open) open.set(at, this.shorter(last, at, way));
    }
  }

  to(point: Vector): Way | undefined {
    let best: Way | undefined;
    for (const last of this.reached) best = this.shorter(last, point, best);
    return best;
  }

  private shorter({ at, way }: Ways['reached'][number], point: Vector, best: Way | undefined): Way | undefined {
    const length = way.length + distance(at, point);
    if (length >= (best?.length ?? this.limit)) return best;
    this.spend(1);
    return isClear(this.blocks, at, point) ? { length, points: [...way.points, point] } : best;
  }

  private settleNearest(open: Map<Vector, Way | undefined>): Ways['reached'][number] | undefined {
    let nearest: Ways['reached'][number] | undefined;
    for (const [at, way] of open) if (way && way.length < (nearest?.way.length ?? Infinity)) nearest = { at, way };
    if (nearest && open.delete(nearest.at)) this.reached.push(nearest);
    return nearest;
  }
}
