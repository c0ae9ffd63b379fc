/** The cards that are in sight, on a surface that pans and zooms. What is out of sight costs nothing. */
import '@xyflow/react/dist/base.css';
import { Background, ReactFlow, useReactFlow, useViewport, ViewportPortal, type Viewport } from '@xyflow/react';
import { useMemo, useState, type MouseEvent, type ReactNode } from 'react';
import { grown, overlaps, type Box, type Card, type Point, type Size } from '../../engine/analysis/graph/drawing.ts';
import { KIND_NAMES, type NodeKey } from '../../engine/analysis/graph/graph.ts';
import { Backdrop } from './backdrop.tsx';
import { firstViewport, MIN_ZOOM, sightOf, useCamera } from './camera.ts';
import { cancelLine, endLine, useLine } from './connecting.ts';
import { choose, open } from './gestures.ts';
import { LineInProgress } from './line.tsx';
import { NodeCard, type CardNode } from './node-card.tsx';
import { useOutlook } from './outlook.ts';
import { Minimap, Patches } from './overview.tsx';
import { pin } from './pins.ts';
import { cardOf, type Scene } from './scene.ts';
import { useSelection } from './selection.ts';

const NODE_TYPES = { card: NodeCard };
/** Below this zoom a reading is too small to read, and a card shows its name alone. */
const DETAILED_ZOOM = 0.72;
/** Below this zoom a name is too, and cards are patches of colour. */
const NAMED_ZOOM = 0.24;
/** The region that is drawn moves in steps of this many pixels, so that most of a pan redraws nothing. */
const TILE = 256;
/** The graph has its own selection, lines and keys. */
const LEFT_TO_US = {
  nodesConnectable: false,
  nodesFocusable: false,
  elementsSelectable: false,
  disableKeyboardA11y: true,
  deleteKeyCode: null,
  selectionKeyCode: null,
  multiSelectionKeyCode: null,
  panActivationKeyCode: null,
  zoomOnDoubleClick: false,
};

export function Canvas({ scene, pane }: { scene: Scene; pane: Size }): ReactNode {
  const { drawing } = scene;
  const flow = useReactFlow();
  const camera = useCamera(scene, pane);
  const [first] = useState(() => firstViewport(scene, pane));
  const viewport = useViewport();
  const region = useRegion(viewport, pane);
  const selected = cardOf(
    scene,
    useSelection((selection) => selection.key),
  )?.node.key;
  const [dragged, setDragged] = useState<{ readonly id: NodeKey; readonly position: Point }>();
  const inSight = useMemo(() => {
    const cards = [...drawing.cards.values()].filter(
      (card) => card.node.key === selected || (region && overlaps(region, card)),
    );
    return cards.map((card) => flowNodeOf(card, card.node.key === selected));
  }, [drawing, region, selected]);
  const nodes = useMemo(
    () => inSight.map((node) => (node.id === dragged?.id ? { ...node, position: dragged.position } : node)),
    [inSight, dragged],
  );
  const onPaneClick = ({ clientX, clientY }: MouseEvent): void =>
    useLine.getState().source
      ? cancelLine()
      : region
        ? choose(null)
        : camera.goTo(flow.screenToFlowPosition({ x: clientX, y: clientY }));
  return (
    <>
      <ReactFlow
        className={viewport.zoom >= DETAILED_ZOOM ? 'detailed' : 'overview'}
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        defaultViewport={first}
        onNodeClick={(_event, { id }) => clickCard(id)}
        onNodeDoubleClick={(_event, { id }) => open(id)}
        onNodeDrag={(_event, { id, position }) => setDragged({ id, position })}
        onNodeDragStop={(_event, { id, position }) => {
          camera.userMoved();
          pin(useOutlook.getState().view, id, position);
          setDragged(undefined);
        }}
        onPaneClick={onPaneClick}
        onMove={(event) => event && camera.userMoved()}
        nodesDraggable={scene.isWhole}
        nodeDragThreshold={4}
        {...LEFT_TO_US}
        minZoom={MIN_ZOOM}
        attributionPosition="bottom-left"
      >
        {region && <Background gap={22} />}
        <ViewportPortal>
          <Backdrop drawing={drawing} region={region} selected={selected} />
          <svg className="backdrop" aria-hidden>
            {!region && <Patches drawing={drawing} />}
            <LineInProgress drawing={drawing} />
          </svg>
        </ViewportPortal>
      </ReactFlow>
      <Minimap drawing={drawing} pane={pane} camera={camera} />
    </>
  );
}

function clickCard(key: NodeKey): void {
  const { source } = useLine.getState();
  if (source === null || source.key === key) choose(key);
  else void endLine(key);
}

/** A little more than is in sight. Null from so far away that there are no cards. */
function useRegion(viewport: Viewport, pane: Size): Box | null {
  const sight = grown(sightOf(viewport, pane), TILE / 4);
  const [left, top] = [Math.floor(sight.x / TILE), Math.floor(sight.y / TILE)];
  const [right, bottom] = [Math.ceil((sight.x + sight.width) / TILE), Math.ceil((sight.y + sight.height) / TILE)];
  const isFar = viewport.zoom < NAMED_ZOOM;
  return useMemo(
    () =>
      isFar ? null : { x: left * TILE, y: top * TILE, width: (right - left) * TILE, height: (bottom - top) * TILE },
    [isFar, left, top, right, bottom],
  );
}

function flowNodeOf(card: Card, selected: boolean): CardNode {
  const { node, x, y, width, height } = card;
  const label = { ariaRole: 'group', ariaLabel: `${KIND_NAMES[node.kind]} ${node.name}` };
  return {
    id: node.key,
    type: 'card',
    data: { card },
    position: { x, y },
    width,
    height,
    measured: { width, height },
    selected,
    ...label,
  };
}
