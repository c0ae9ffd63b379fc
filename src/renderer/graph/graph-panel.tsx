import './graph.css';
import './editing.css';
import { ReactFlowProvider } from '@xyflow/react';
import { FilePlus, Sprout } from 'lucide-react';
import { useRef, useState, type MouseEvent, type ReactNode } from 'react';
import type { Size } from '../../engine/analysis/graph/drawing.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { Empty } from '../shell/empty.tsx';
import { FollowCursor } from './activity.ts';
import { Canvas } from './canvas.tsx';
import { Caption, ReplayClock } from './caption.tsx';
import { showCreationMenu, showNodeMenu } from './context-menu.ts';
import { GeneratorNote } from './generators.tsx';
import { choose, selectedCard } from './gestures.ts';
import { onGraphKey, onUndoKey } from './keys.ts';
import { LineNote } from './line.tsx';
import { placeOfCard, PointMenu } from './menu.tsx';
import { Palette, PALETTE_TARGET } from './palette.tsx';
import { useScene } from './scene.ts';
import { Tools } from './tools.tsx';

export function GraphPanel(): ReactNode {
  const hasGraph = useAnalysis(({ graph }) => graph !== null);
  const hasErrors = useAnalysis(({ checked }) => checked?.graph === null);
  if (hasGraph) return <GraphView hasErrors={hasErrors} />;
  if (hasErrors) return <Empty>The graph appears once the errors in Problems are mended.</Empty>;
  return (
    <Empty
      actions={
        <CommandButton command="newFile" icon={FilePlus} className="outlined">
          Start a Masterplan
        </CommandButton>
      }
    >
      Open a Masterplan to see its states, models and programs, and to build on it here.
    </Empty>
  );
}

/** The pane comes first, so that it is what takes the keyboard when the panel is shown. */
function GraphView({ hasErrors }: { hasErrors: boolean }): ReactNode {
  const scene = useScene();
  const panel = useRef<HTMLDivElement>(null);
  const [pane, setPane] = useState<Size>();
  const [measure] = useState(() => (element: HTMLDivElement) => observeSize(element, setPane));
  return (
    <div ref={panel} className="panel graph" onKeyDown={onUndoKey}>
      <div
        ref={measure}
        className="pane"
        role="application"
        aria-label="Graph. The arrow keys select a node, Enter goes to its definition, N makes one, and Shift+F10 opens its menu."
        tabIndex={0}
        onKeyDown={onGraphKey}
        onPointerDown={({ currentTarget }) => currentTarget.focus({ preventScroll: true })}
        onContextMenu={openMenu}
        {...PALETTE_TARGET}
      >
        <ReactFlowProvider>{pane && <Canvas scene={scene} pane={pane} />}</ReactFlowProvider>
        {scene.drawing.cards.size === 0 && <Invitation hasErrors={hasErrors} />}
        <div className="graph-notes">
          {hasErrors && <p className="stale">The text has errors</p>}
          <GeneratorNote />
          <ReplayClock />
        </div>
        <LineNote />
      </div>
      <Tools graph={scene.graph} />
      <Palette />
      <Caption scene={scene} />
      <PointMenu />
      <FollowCursor panel={panel} />
    </div>
  );
}

function Invitation({ hasErrors }: { hasErrors: boolean }): ReactNode {
  const hasNodes = useAnalysis(({ graph }) => Boolean(graph?.nodes.length));
  if (hasNodes) return <Empty>This Masterplan has no states or models yet. Assemblies shows the rest.</Empty>;
  if (hasErrors) return <Empty>The graph appears once the errors in Problems are mended.</Empty>;
  return (
    <Empty
      actions={
        <CommandButton command="newInitialValue" icon={Sprout} className="primary">
          Say what is true at first
        </CommandButton>
      }
    >
      Build your agent here, with the palette above. Give its world an <b>initial value</b>, a <b>command</b> and that
      command’s <b>effect</b>. Then give the agent a <b>model</b> of it, and a <b>drive</b>.
    </Empty>
  );
}

/** From the keyboard the event is on the pane itself, and means the selection. */
function openMenu(event: MouseEvent): void {
  event.preventDefault();
  const { target, currentTarget, clientX: x, clientY: y } = event;
  const isPointed = target !== currentTarget && target instanceof Element;
  if (isPointed) choose(target.closest<HTMLElement>('.react-flow__node')?.dataset.id ?? null);
  const node = selectedCard()?.node;
  const point = isPointed ? { x, y } : placeOfCard(node?.key ?? null);
  if (node === undefined) showCreationMenu(point, isPointed);
  else showNodeMenu(node, point);
}

/** A hidden pane has no size, and keeps the last that it had. */
function observeSize(element: HTMLElement, report: (size: Size) => void): () => void {
  const observer = new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = element;
    if (width > 0 && height > 0) report({ width, height });
  });
  observer.observe(element);
  return () => observer.disconnect();
}
