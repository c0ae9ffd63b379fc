/** Moves the view when the user has not: to fit a new picture or pane, and to bring the selection into sight. */
import { getViewportForBounds, useReactFlow, type Viewport } from '@xyflow/react';
import { clamp } from 'es-toolkit';
import { useEffect, useEffectEvent, useRef } from 'react';
import { CARD_WIDTH } from '../../engine/analysis/graph/arrange.ts';
import { centreOf, grown, type Box, type Point, type Size } from '../../engine/analysis/graph/drawing.ts';
import { isSchema } from '../../engine/analysis/graph/graph.ts';
import { cardOf, type Scene } from './scene.ts';
import { useSelection } from './selection.ts';

export const MIN_ZOOM = 0.02;
const MAX_ZOOM = 2;
/** A graph that would need less is not shown whole at first, since names could no longer be read. */
const LEGIBLE_ZOOM = 0.42;
const FIRST_ZOOM = 0.55;
const MAX_FITTED_ZOOM = 1;
const MARGIN = 12;
const NEAR = 3 * CARD_WIDTH;
const ZOOM_STEP = 1.3;
/** From the top of a card to the middle of its name. */
const GRIP = 16;

export interface Camera {
  fit(): void;
  zoom(steps: number): void;
  /** Also comes close enough to read it. */
  goTo(point: Point): void;
  /** The same, unless the box can be read already. */
  approach(box: Box): void;
  centre(point: Point): void;
  userMoved(): void;
  /** Where a card goes that is dropped at this point of the window. Nowhere, in a picture that has no pins. */
  placeFor(point: Point): Point | undefined;
}

let mounted: Camera | undefined;

/** Undefined while there is no graph to show. */
export function theCamera(): Camera | undefined {
  return mounted;
}

/** What the pane shows, in the drawing's own pixels. */
export function sightOf({ x, y, zoom }: Viewport, { width, height }: Size): Box {
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

export function holds(outer: Box, { x, y, width, height }: Box): boolean {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

/** The whole graph if it can be read so, and else the selection or the first state or model. */
export function firstViewport(scene: Scene, pane: Size): Viewport {
  const whole = fitted(scene, pane);
  if (whole.zoom >= LEGIBLE_ZOOM) return whole;
  const { bounds, cards } = scene.drawing;
  const all = [...cards.values()];
  const card = cardOf(scene, useSelection.getState().key) ?? all.find(({ node }) => isSchema(node)) ?? all[0]!;
  const along = (at: number, start: number, length: number, room: number): number => {
    const slack = length * FIRST_ZOOM + 2 * MARGIN - room;
    const offset = slack < 0 ? slack / 2 : clamp((at - start) * FIRST_ZOOM - room / 2, 0, slack);
    return MARGIN - start * FIRST_ZOOM - offset;
  };
  const { x, y } = centreOf(card);
  return {
    x: along(x, bounds.x, bounds.width, pane.width),
    y: along(y, bounds.y, bounds.height, pane.height),
    zoom: FIRST_ZOOM,
  };
}

function fitted({ drawing }: Scene, { width, height }: Size): Viewport {
  return getViewportForBounds(grown(drawing.bounds, 4), width, height, MIN_ZOOM, MAX_FITTED_ZOOM, `${MARGIN}px`);
}

/** A card that is just out of sight is brought to the edge, so that what was being looked at stays. */
function centreFor(card: Box, sight: Box): Point {
  const [from, to] = [centreOf(sight), centreOf(card)];
  if (!holds(grown(sight, NEAR), card)) return to;
  const slack = (room: number, size: number): number => Math.max(0, (room - size) / 2 - 2 * MARGIN);
  const [x, y] = [slack(sight.width, card.width), slack(sight.height, card.height)];
  return { x: clamp(from.x, to.x - x, to.x + x), y: clamp(from.y, to.y - y, to.y + y) };
}

export function useCamera(scene: Scene, pane: Size): Camera {
  const flow = useReactFlow();
  const isUserPlaced = useRef(false);
  const moveTo = ({ x, y }: Point, zoom: number): void => {
    isUserPlaced.current = true;
    void flow.setViewport({ x: pane.width / 2 - x * zoom, y: pane.height / 2 - y * zoom, zoom });
  };
  const sight = (): Box => sightOf(flow.getViewport(), pane);
  const camera: Camera = {
    fit() {
      isUserPlaced.current = fitted(scene, pane).zoom < LEGIBLE_ZOOM;
      void flow.setViewport(fitted(scene, pane));
    },
    zoom: (steps) => moveTo(centreOf(sight()), clamp(flow.getZoom() * ZOOM_STEP ** steps, MIN_ZOOM, MAX_ZOOM)),
    goTo: (point) => moveTo(point, Math.max(flow.getZoom(), FIRST_ZOOM)),
    approach(box) {
      if (flow.getZoom() < LEGIBLE_ZOOM || !holds(sight(), box)) camera.goTo(centreOf(box));
    },
    centre: (point) => moveTo(point, flow.getZoom()),
    userMoved: () => void (isUserPlaced.current = true),
    placeFor(point) {
      const { x, y } = flow.screenToFlowPosition(point);
      return scene.isWhole ? { x: x - CARD_WIDTH / 2, y: y - GRIP } : undefined;
    },
  };
  useEffect(() => {
    mounted = camera;
    return () => void (mounted = undefined);
  });

  const start = useEffectEvent(() => isUserPlaced.current || void flow.setViewport(firstViewport(scene, pane)));
  useEffect(() => void (isUserPlaced.current = false), [scene.subject]);
  useEffect(() => void start(), [scene.subject, pane]);
  // A graph that grows is fitted again only once it has outgrown the pane, and while zooming out shows more of it.
  const follow = useEffectEvent(() => {
    const canShowMore = fitted(scene, pane).zoom >= LEGIBLE_ZOOM || flow.getZoom() > FIRST_ZOOM;
    if (canShowMore && !holds(sight(), scene.drawing.bounds)) start();
  });
  useEffect(() => follow(), [scene.drawing.bounds.width, scene.drawing.bounds.height]);

  const selected = useSelection((selection) => selection.key);
  const card = cardOf(scene, selected);
  const bringIntoSight = useEffectEvent(() => {
    if (card && !holds(sight(), { ...centreOf(card), width: 0, height: 0 })) camera.centre(centreFor(card, sight()));
  });
  useEffect(() => bringIntoSight(), [selected, card?.x, card?.y]);
  return camera;
}
