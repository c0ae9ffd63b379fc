/** Moves the view when the user has not: to fit a new arrangement or pane, and to bring the selection into sight. */
import { useReactFlow } from '@xyflow/react';
import { clamp } from 'es-toolkit';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { Arrangement, Size } from './arrange.ts';
import { centreOf } from './edge-paths.ts';
import type { NodeKey } from './graph.ts';

/** A graph that would need less is shown from its corner, since names could no longer be read. */
const MIN_FITTED_ZOOM = 0.48;
const MAX_FITTED_ZOOM = 1.25;
const MARGIN = 18;

export interface Camera {
  readonly fit: () => void;
  readonly onUserMove: () => void;
}

export function useCamera(arrangement: Arrangement, pane: Size, selected: NodeKey | null): Camera {
  const flow = useReactFlow();
  const isUserPlaced = useRef(false);
  const fit = (): void => {
    isUserPlaced.current = false;
    const room = Math.min(
      (pane.width - 2 * MARGIN) / arrangement.width,
      (pane.height - 2 * MARGIN) / arrangement.height,
    );
    const zoom = clamp(room, MIN_FITTED_ZOOM, MAX_FITTED_ZOOM);
    const offset = (side: keyof Size): number => Math.max(MARGIN, (pane[side] - arrangement[side] * zoom) / 2);
    void flow.setViewport({ x: offset('width'), y: offset('height'), zoom });
  };
  const refit = useEffectEvent(() => isUserPlaced.current || fit());
  useEffect(() => void refit(), [arrangement, pane.width, pane.height]);

  const bringIntoSight = useEffectEvent(() => {
    const position = arrangement.positions.get(selected ?? '');
    if (position === undefined) return;
    const { x, y, zoom } = flow.getViewport();
    const centre = centreOf(position);
    const [left, top] = [centre.x * zoom + x, centre.y * zoom + y];
    if (left > 0 && left < pane.width && top > 0 && top < pane.height) return;
    void flow.setCenter(centre.x, centre.y, { zoom, duration: 200 });
  });
  useEffect(() => bringIntoSight(), [arrangement, selected]);
  return { fit, onUserMove: () => void (isUserPlaced.current = true) };
}
