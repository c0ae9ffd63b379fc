/** What a canvas over the shown time needs. All share one range, so they zoom and pan together. */
import { useCallback, useEffect, useMemo, useRef, type RefObject } from 'react';
import { useExtent } from '../recording/use-time.ts';
import type { Spot } from './paint.ts';
import { listen } from './pointer.ts';
import { wholeRange, type Scale } from './scale.ts';
import { useView } from './view.ts';

export function useScale(element: RefObject<Element | null>, width: number): Scale {
  const range = useView((view) => view.range);
  const extent = useExtent(element);
  // A range that the user chose stays the same scale, and so is not painted again, while the run grows.
  const { startUs, endUs } = range ? { startUs: 0, endUs: 0 } : extent;
  return useMemo(() => ({ ...(range ?? wholeRange(startUs, endUs)), width }), [range, startUs, endUs, width]);
}

/** `onOpen` hears of a click on something that was painted. */
export function usePointer(
  onOpen: (spot: Spot) => void,
): [surface: RefObject<HTMLDivElement | null>, onPaint: (spots: readonly Spot[]) => void] {
  const surface = useRef<HTMLDivElement>(null);
  const spots = useRef<readonly Spot[]>([]);
  useEffect(() => {
    const spotAt = (x: number, y: number): Spot | undefined =>
      spots.current.findLast(
        ({ left, right, top, bottom }) => x >= left - 1 && x <= right + 1 && y >= top && y <= bottom,
      );
    return surface.current ? listen(surface.current, { spotAt, onOpen }) : undefined;
  }, [onOpen]);
  return [surface, useCallback((painted) => void (spots.current = painted), [])];
}
