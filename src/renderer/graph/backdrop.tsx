/** What lies under the cards: the frames of groups, the compacted paths, and the edges. */
import { memo, type ReactNode } from 'react';
import { type Box, type Drawing } from '../../engine/analysis/graph/drawing.ts';
import { edgeId, type GraphEdge, type NodeKey } from '../../engine/analysis/graph/graph.ts';
import { EDGE_STYLES } from '../../engine/analysis/graph/palette.ts';
import { isPlain, routeOf } from '../../engine/analysis/graph/routes.ts';
import { ARROWHEAD } from '../../engine/analysis/graph/svg.ts';
import { useActivity } from './activity.ts';
import { Generators } from './generators.tsx';
import { useOutlook } from './outlook.ts';

/** More could not be told apart, and would slow every frame. */
const MOST_EDGES = 600;

interface Props {
  readonly drawing: Drawing;
  /** Edges outside it are left out. Null leaves out all but the selection's. */
  readonly region: Box | null;
  readonly selected: NodeKey | undefined;
}

export const Backdrop = memo(function Backdrop({ drawing, region, selected }: Props): ReactNode {
  const showsGoals = useOutlook((outlook) => outlook.showsGoals);
  const { cards, edges, frames } = drawing;
  const isSelected = ({ source, target }: GraphEdge): boolean => source === selected || target === selected;
  const isGoal = ({ kind }: GraphEdge): boolean => showsGoals && kind === 'goal';
  const isInSight = ({ source, target }: GraphEdge): boolean =>
    region !== null && (sidesOf(cards.get(source)!, region) & sidesOf(cards.get(target)!, region)) === 0;
  const others = edges.filter(
    (edge) => !isSelected(edge) && isInSight(edge) && (isGoal(edge) || isPlain(drawing, edge)),
  );
  const shown = [...others.slice(0, MOST_EDGES), ...edges.filter(isSelected).slice(0, MOST_EDGES / 4)];
  return (
    <svg className="backdrop" data-stressed={selected !== undefined || showsGoals || undefined} aria-hidden>
      <marker
        id="graph-arrow"
        markerUnits="userSpaceOnUse"
        markerWidth={8}
        markerHeight={8}
        refX={7}
        refY={4}
        orient="auto"
      >
        <path d={ARROWHEAD} fill="context-stroke" />
      </marker>
      {frames.map(({ group, ...box }) => (
        <rect key={group} className="frame" {...box} rx={14} />
      ))}
      <Generators drawing={drawing} />
      {shown.map((edge) => (
        <Edge key={edgeId(edge)} {...edge} path={routeOf(drawing, edge)} isStrong={isSelected(edge) || isGoal(edge)} />
      ))}
      {frames.map(({ group, x, y }) => (
        <text key={group} x={x + 14} y={y + 4}>
          {group}
        </text>
      ))}
    </svg>
  );
});

/** A bit for each side of the region that the box lies beyond. Two that share one have their edge out of sight. */
function sidesOf({ x, y, width, height }: Box, region: Box): number {
  const across = x + width <= region.x ? 1 : x >= region.x + region.width ? 2 : 0;
  return across | (y + height <= region.y ? 4 : y >= region.y + region.height ? 8 : 0);
}

/** Its props are plain values, so an edit redraws only the edges that it moves. */
const Edge = memo(function Edge({
  path,
  isStrong,
  ...edge
}: GraphEdge & { path: string; isStrong: boolean }): ReactNode {
  const isLit = useActivity(({ lit }) => lit.has(edge.source) && lit.has(edge.target));
  const { colour, dashes } = EDGE_STYLES[edge.kind];
  return (
    <path
      className={isStrong || isLit ? 'edge strong' : 'edge'}
      data-edge={edgeId(edge)}
      d={path}
      style={{ stroke: `var(--${colour})` }}
      strokeDasharray={dashes}
      markerEnd="url(#graph-arrow)"
    />
  );
});
