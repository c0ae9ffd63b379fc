import './graph.css';
import { ReactFlowProvider, useReactFlow } from '@xyflow/react';
import { History, Scan, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMemo, useState } from 'react';
import { useAnalysis } from '../analysis/analysis.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { useRun } from '../run/run.ts';
import { Empty } from '../shell/empty.tsx';
import { IconButton } from '../shell/icon-button.tsx';
import { countOf } from '../shell/words.ts';
import type { Arrangement, Size } from './arrange.ts';
import { Canvas } from './canvas.tsx';
import { Caption, ReplayClock } from './caption.tsx';
import type { Graph, NodeKey } from './graph.ts';
import { partAround } from './graph.ts';
import { useSelection } from './selection.ts';
import { useArrangement } from './use-arrangement.ts';
import { useCamera } from './use-camera.ts';

/** About what ELK lays out in a second, and more than anyone reads at once. */
const MAX_NODES = 150;

export function GraphPanel(): ReactNode {
  const graph = useAnalysis((analysis) => analysis.graph);
  const seed = useAnalysis((analysis) => analysis.checked?.target.path);
  const hasErrors = useAnalysis((analysis) => analysis.checked?.graph === null);
  if (graph !== null && graph.nodes.length > 0) return <GraphView key={seed} graph={graph} isStale={hasErrors} />;
  if (hasErrors) return <Empty>The graph appears once the errors in Problems are mended.</Empty>;
  return (
    <Empty>
      Each state (<code>cst</code>) and model (<code>mdl</code>) of the open Masterplan appears here as you write it.
    </Empty>
  );
}

function GraphView({ graph, isStale }: { graph: Graph; isStale: boolean }): ReactNode {
  const part = useShownPart(graph);
  const [pane, setPane] = useState<Size>();
  const [measure] = useState(() => (element: HTMLDivElement) => observeSize(element, setPane));
  return (
    <div className="panel graph">
      {part !== graph && (
        <p className="panel-note">
          {MAX_NODES} of {countOf(graph.nodes.length, 'node')}. Put the cursor in a definition to see its surroundings.
        </p>
      )}
      <div ref={measure} className="pane">
        {pane && <Arranged graph={part} pane={pane} />}
        {isStale && <p className="stale">As it last compiled</p>}
      </div>
      <Caption graph={graph} />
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

/** The part moves only when the selection leaves it. */
function useShownPart(graph: Graph): Graph {
  const selected = useSelection((selection) => selection.key);
  const [anchor, setAnchor] = useState<NodeKey | null>(null);
  const part = useMemo(() => partAround(graph, anchor, MAX_NODES), [graph, anchor]);
  if (selected !== null && selected !== anchor && !part.nodes.some(({ key }) => key === selected)) setAnchor(selected);
  return part;
}

function Arranged({ graph, pane }: { graph: Graph; pane: Size }): ReactNode {
  // Two shapes only, so that dragging a divider does not keep rearranging the graph.
  const arrangement = useArrangement(graph, pane.width > 1.35 * pane.height ? 1.9 : 1);
  if (arrangement === undefined) return <Empty>Laying out the graph…</Empty>;
  return (
    <ReactFlowProvider>
      <Viewer graph={graph} arrangement={arrangement} pane={pane} />
    </ReactFlowProvider>
  );
}

function Viewer({ graph, arrangement, pane }: { graph: Graph; arrangement: Arrangement; pane: Size }): ReactNode {
  const flow = useReactFlow();
  const selected = useSelection((selection) => selection.key);
  const camera = useCamera(arrangement, pane, selected);
  const canReplay = useRun(({ status }) => status !== 'idle' && status !== 'running');
  return (
    <>
      <Canvas graph={graph} arrangement={arrangement} onUserMove={camera.onUserMove} />
      <div className="graph-tools">
        <CommandButton command="replay" icon={History} disabled={!canReplay} />
        <ReplayClock />
        <span className="spacer" />
        <IconButton label="Zoom out" icon={ZoomOut} onClick={() => void flow.zoomOut()} />
        <IconButton label="Zoom in" icon={ZoomIn} onClick={() => void flow.zoomIn()} />
        <IconButton label="Fit the graph" icon={Scan} onClick={camera.fit} />
      </div>
    </>
  );
}
