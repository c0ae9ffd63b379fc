import '@xyflow/react/dist/base.css';
import type { OnNodesChange } from '@xyflow/react';
import { Background, MarkerType, ReactFlow, useViewport } from '@xyflow/react';
import { isEqual } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useMemo, useState } from 'react';
import { reveal } from '../editor/editor.ts';
import type { Arrangement } from './arrange.ts';
import { edgeId, NODE_SIZE } from './arrange.ts';
import { arcPath, routedPath } from './edge-paths.ts';
import type { Graph, NodeKey } from './graph.ts';
import { KINDS } from './kinds.ts';
import type { CardNode } from './node-card.tsx';
import { NodeCard } from './node-card.tsx';
import type { RouteEdge } from './routed-edge.tsx';
import { RoutedEdge } from './routed-edge.tsx';
import { useSelection } from './selection.ts';

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { route: RoutedEdge };
/** Below this zoom a reading is too small to read, and a card shows its name alone. */
const DETAILED_ZOOM = 0.78;

interface Props {
  readonly graph: Graph;
  readonly arrangement: Arrangement;
  readonly onUserMove: () => void;
}

export function Canvas({ graph: latest, arrangement, onUserMove }: Props): ReactNode {
  const graph = useDrawn(latest);
  const show = (key: NodeKey, focus: boolean): void => {
    const node = latest.nodes.find((each) => each.key === key);
    if (node !== undefined) void reveal(node.location, focus);
  };
  const selected = useSelection((selection) => selection.key);
  const isDetailed = useViewport().zoom >= DETAILED_ZOOM;
  const nodes = useMemo(() => cardsOf(graph, arrangement, selected), [graph, arrangement, selected]);
  const edges = useMemo(() => routesOf(graph, arrangement, selected), [graph, arrangement, selected]);
  const onNodesChange: OnNodesChange<CardNode> = (changes) => {
    const chosen = changes.applyTo(nodes).find((card) => card.selected)?.data.node;
    if ((chosen?.key ?? null) === selected) return;
    useSelection.setState({ key: chosen?.key ?? null });
    if (chosen !== undefined) show(chosen.key, false);
  };
  return (
    <ReactFlow
      className={isDetailed ? 'detailed' : 'overview'}
      aria-label="States, models and requirements"
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      onNodesChange={onNodesChange}
      onNodeDoubleClick={(_event, card) => show(card.id, true)}
      onMove={(event) => event && onUserMove()}
      nodesDraggable={false}
      nodesConnectable={false}
      edgesFocusable={false}
      elevateEdgesOnSelect={false}
      elevateNodesOnSelect={false}
      deleteKeyCode={null}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      panActivationKeyCode={null}
      zoomOnDoubleClick={false}
      minZoom={0.1}
    >
      <Background gap={22} />
    </ReactFlow>
  );
}

/** Most edits only move definitions in the text. Drawing every card again for that would hold up typing. */
function useDrawn(latest: Graph): Graph {
  const [drawn, setDrawn] = useState(latest);
  const look = ({ nodes, edges }: Graph): unknown => [
    nodes.map(({ key, kind, reading }) => [key, kind, reading]),
    edges,
  ];
  if (drawn !== latest && !isEqual(look(drawn), look(latest))) setDrawn(latest);
  return drawn;
}

/** A node that the arrangement has not caught up with waits for the next one. */
function cardsOf(graph: Graph, { positions }: Arrangement, selected: NodeKey | null): CardNode[] {
  return graph.nodes.flatMap((node): CardNode[] => {
    const position = positions.get(node.key);
    const ariaLabel = `${KINDS[node.kind].label} ${node.name}`;
    const card = { id: node.key, data: { node }, selected: node.key === selected, ariaLabel };
    // Without `measured`, edges drop out whenever the nodes are replaced.
    return position === undefined ? [] : [{ ...card, type: 'card', position, ...NODE_SIZE, measured: NODE_SIZE }];
  });
}

/** An edge that was left out of the arrangement is drawn only for the selected node, as an arc. */
function routesOf(graph: Graph, { routes, positions }: Arrangement, selected: NodeKey | null): RouteEdge[] {
  const markerEnd = { type: MarkerType.ArrowClosed, width: 13, height: 13, color: 'context-stroke' };
  return graph.edges.flatMap((edge): RouteEdge[] => {
    const { source, target, kind } = edge;
    const id = edgeId(edge);
    const line = { id, source, target, markerEnd, className: `edge-${kind}`, selectable: false };
    const route = routes.get(id);
    if (route !== undefined) return [{ ...line, type: 'route', data: { path: routedPath(route) } }];
    const [from, to] = [positions.get(source), positions.get(target)];
    if (from === undefined || to === undefined || from === to || (source !== selected && target !== selected))
      return [];
    return [{ ...line, type: 'route', data: { path: arcPath(from, to) } }];
  });
}
