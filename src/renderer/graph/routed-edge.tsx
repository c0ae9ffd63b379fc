import type { Edge, EdgeProps } from '@xyflow/react';
import { BaseEdge } from '@xyflow/react';
import type { ReactNode } from 'react';
import { useActivity } from './activity.ts';
import type { Point } from './arrange.ts';
import { useSelection } from './selection.ts';

export type RouteEdge = Edge<{ route: readonly Point[] }, 'route'>;

const CORNER_RADIUS = 7;

export function RoutedEdge({ source, target, data, markerEnd }: EdgeProps<RouteEdge>): ReactNode {
  const isLit = useActivity(({ lit }) => lit.has(source) && lit.has(target));
  const isSelected = useSelection(({ key }) => key === source || key === target);
  const path = roundedPath(data?.route ?? []);
  return (
    <BaseEdge path={path} markerEnd={markerEnd} interactionWidth={0} className={isLit || isSelected ? 'strong' : ''} />
  );
}

function roundedPath(route: readonly Point[]): string {
  const segments = route.map((point, index) => {
    const [before, after] = [route[index - 1], route[index + 1]];
    if (before === undefined) return `M${point.x},${point.y}`;
    if (after === undefined) return `L${point.x},${point.y}`;
    return `L${stepToward(point, before)}Q${point.x},${point.y} ${stepToward(point, after)}`;
  });
  return segments.join('');
}

function stepToward(corner: Point, { x, y }: Point): string {
  const share = Math.min(0.5, CORNER_RADIUS / Math.hypot(x - corner.x, y - corner.y));
  return `${corner.x + (x - corner.x) * share},${corner.y + (y - corner.y) * share}`;
}
