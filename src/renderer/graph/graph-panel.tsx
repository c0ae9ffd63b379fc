import './graph.css';
import { ReactFlowProvider } from '@xyflow/react';
import { useState, type ReactNode } from 'react';
import type { Size } from '../../engine/analysis/graph/drawing.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { Empty } from '../shell/empty.tsx';
import { Canvas } from './canvas.tsx';
import { Caption, ReplayClock } from './caption.tsx';
import { onGraphKey } from './keys.ts';
import { useScene } from './scene.ts';
import { Tools } from './tools.tsx';

export function GraphPanel(): ReactNode {
  const isEmpty = useAnalysis(({ graph }) => graph === null || graph.nodes.length === 0);
  const hasErrors = useAnalysis(({ checked }) => checked?.graph === null);
  if (!isEmpty) return <GraphView hasErrors={hasErrors} />;
  if (hasErrors) return <Empty>The graph appears once the errors in Problems are mended.</Empty>;
  return (
    <Empty>
      Each state (<code>cst</code>), model (<code>mdl</code>) and program (<code>pgm</code>) of the open Masterplan
      appears here as you write it.
    </Empty>
  );
}

/** The pane comes first, so that it is what takes the keyboard when the panel is shown. */
function GraphView({ hasErrors }: { hasErrors: boolean }): ReactNode {
  const scene = useScene();
  const [pane, setPane] = useState<Size>();
  const [measure] = useState(() => (element: HTMLDivElement) => observeSize(element, setPane));
  return (
    <div className="panel graph">
      <div
        ref={measure}
        className="pane"
        role="application"
        aria-label="Graph. The arrow keys select a node, and Enter goes to its definition."
        tabIndex={0}
        onKeyDown={onGraphKey}
        onPointerDown={({ currentTarget }) => currentTarget.focus({ preventScroll: true })}
      >
        {scene.drawing.cards.size === 0 ? (
          <Empty>This Masterplan has no states or models yet. Assemblies shows its programs.</Empty>
        ) : (
          <ReactFlowProvider>{pane && <Canvas scene={scene} pane={pane} />}</ReactFlowProvider>
        )}
        <div className="graph-notes">
          {hasErrors && <p className="stale">The text has errors</p>}
          <ReplayClock />
        </div>
      </div>
      <Tools graph={scene.graph} />
      <Caption scene={scene} />
    </div>
  );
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
