/** The graph from afar: each card as a patch of colour, with one path for each kind however many there are. */
import { useViewport } from '@xyflow/react';
import { groupBy } from 'es-toolkit';
import { memo, useDeferredValue, type PointerEvent, type ReactNode } from 'react';
import { grown, type Card, type Drawing, type Size } from '../../engine/analysis/graph/drawing.ts';
import { holds, sightOf, type Camera } from './camera.ts';
import { kindStyle } from './kinds.ts';
import { useOutlook } from './outlook.ts';
import { matches } from './search.ts';

export const Patches = memo(function Patches({ drawing }: { drawing: Drawing }): ReactNode {
  const query = useOutlook((outlook) => outlook.query);
  const cards = [...drawing.cards.values()];
  return (
    <>
      {Object.entries(groupBy(cards, ({ node }) => node.kind)).map(([kind, own]) => (
        <path key={kind} className="patches" style={kindStyle(own[0]!.node.kind)} d={outlinesOf(own)} />
      ))}
      <path className="patches found" d={outlinesOf(cards.filter(({ node }) => matches(node, query)))} />
    </>
  );
});

export function outlinesOf(cards: readonly Card[]): string {
  return cards.map(({ x, y, width, height }) => `M${x},${y}h${width}v${height}h${-width}z`).join('');
}

/** Shown while part of the graph is out of sight. */
export function Minimap({ drawing, pane, camera }: { drawing: Drawing; pane: Size; camera: Camera }): ReactNode {
  const sight = sightOf(useViewport(), pane);
  const settled = useDeferredValue(drawing);
  if (holds(grown(sight, 1), drawing.bounds)) return null;
  const { x, y, width, height } = drawing.bounds;
  const steer = ({ buttons, clientX, clientY, currentTarget, pointerId }: PointerEvent<SVGSVGElement>): void => {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    camera.centre(new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse()));
  };
  return (
    <svg
      className="graph-map"
      role="img"
      aria-label="Minimap"
      viewBox={`${x} ${y} ${width} ${height}`}
      onPointerDown={steer}
      onPointerMove={steer}
    >
      <Patches drawing={settled} />
      <rect {...sight} />
    </svg>
  );
}
