import type { Edge, EdgeProps } from '@xyflow/react';
import { BaseEdge } from '@xyflow/react';
import type { ReactNode } from 'react';
import { useActivity } from './activity.ts';
import { useSelection } from './selection.ts';

export type RouteEdge = Edge<{ path: string }, 'route'>;

export function RoutedEdge({ source, target, data, markerEnd }: EdgeProps<RouteEdge>): ReactNode {
  const isLit = useActivity(({ lit }) => lit.has(source) && lit.has(target));
  const isSelected = useSelection(({ key }) => key === source || key === target);
  const path = data?.path ?? '';
  return (
    <BaseEdge path={path} markerEnd={markerEnd} interactionWidth={0} className={isLit || isSelected ? 'strong' : ''} />
  );
}
