/** Lays a profile's tree out as the rectangles of a flame chart, for a window or a page to draw. */
import type { Measure, ProfileFrame } from './profile.ts';

/** `x` and `width` are shares of the chart's width. The run has the `depth` 0. */
export interface FlameRect {
  readonly frame: ProfileFrame;
  /** The titles from below the run down to this frame. */
  readonly path: readonly string[];
  readonly depth: number;
  readonly x: number;
  readonly width: number;
}

export interface FlameOptions {
  /** The path of the frame that takes the whole width, as far as the tree has it. Those above it do too. */
  readonly zoom?: readonly string[];
  /** Narrower frames are left out, so a row has at most the inverse of this. */
  readonly leastWidth?: number;
}

/** Each frame comes before its children, and those from the widest down. */
export function layOutFlame(tree: ProfileFrame, measure: Measure, options: FlameOptions = {}): FlameRect[] {
  const { zoom = [], leastWidth = 0.002 } = options;
  const rects: FlameRect[] = [];
  const place = (frame: ProfileFrame, path: readonly string[], x: number, width: number, isZoom: boolean): void => {
    rects.push({ frame, path, depth: path.length, x, width });
    const zoomed = isZoom ? frame.children.find(({ title }) => title === zoom[path.length]) : undefined;
    if (zoomed) return place(zoomed, [...path, zoomed.title], 0, 1, true);
    for (const child of frame.children.toSorted((a, b) => b[measure] - a[measure])) {
      const share = (width * child[measure]) / frame[measure];
      if (!(share > 0 && share >= leastWidth)) break;
      place(child, [...path, child.title], x, share, false);
      x += share;
    }
  };
  place(tree, [], 0, 1, true);
  return rects;
}
