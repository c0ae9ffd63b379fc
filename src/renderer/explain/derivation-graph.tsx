/** A derivation as a graph. */
import '@xyflow/react/dist/base.css';
import {
  Background,
  Controls,
  ReactFlow,
  useReactFlow,
  useViewportStore,
  ViewportPortal,
  type Node,
  type NodeProps,
} from '@xyflow/react';
import { clamp, keyBy } from 'es-toolkit';
import { useEffect, useEffectEvent, useMemo, type ReactNode } from 'react';
import { centreOf, type Card, type Drawing } from '../../engine/analysis/graph/drawing.ts';
import { edgeId } from '../../engine/analysis/graph/graph.ts';
import { routeOf } from '../../engine/analysis/graph/routes.ts';
import type { Explanation, Step } from '../../engine/run/why/explanation.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { drawDerivation } from './derivation-drawing.ts';
import { lookOf } from './step-look.ts';
import type { StepActions } from './step-row.tsx';

type StepNode = Node<{ step: Step; card: Card; actions: StepActions }, 'step'>;

const NODE_TYPES = { step: StepCard };
const MARGIN = 16;
/** The sentences can still be read. */
const LEAST_FIRST_ZOOM = 0.95;
const MOST_FIRST_ZOOM = 1.25;

export function DerivationGraph({
  explanation,
  actions,
}: {
  explanation: Explanation;
  actions: StepActions;
}): ReactNode {
  const drawing = useMemo(() => drawDerivation(explanation), [explanation]);
  const steps = keyBy(explanation.steps, ({ key }) => key);
  const nodes = [...drawing.cards].map(([id, card]): StepNode => {
    const { x, y, width, height } = card;
    const data = { step: steps[id]!, card, actions };
    return { id, type: 'step', data, position: { x, y }, width, height, measured: { width, height } };
  });
  return (
    <ReactFlow
      id="derivation"
      aria-label="Derivation as a graph"
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      onNodeClick={(_event, { data }) => actions.choose(data.step)}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      elementsSelectable={false}
      deleteKeyCode={null}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      panActivationKeyCode={null}
      zoomOnDoubleClick={false}
      panOnScroll
      minZoom={0.15}
      attributionPosition="bottom-left"
    >
      <Background id="derivation" gap={22} />
      <Controls showInteractive={false} position="bottom-right" />
      <FirstSight drawing={drawing} subject={explanation.subject} />
      <ViewportPortal>
        <Arrows drawing={drawing} steps={steps} chosen={actions.chosen} />
      </ViewportPortal>
    </ReactFlow>
  );
}

/** Starts at the subject, whenever the pane gets another width. More causes leave the view where it is. */
function FirstSight({ drawing: { bounds, cards }, subject }: { drawing: Drawing; subject: string }): ReactNode {
  const flow = useReactFlow();
  const paneWidth = useViewportStore(({ width }) => (flow.viewportInitialized ? width : 0));
  const look = useEffectEvent((width: number) => {
    const room = width - 2 * MARGIN;
    const zoom = clamp(room / bounds.width, LEAST_FIRST_ZOOM, MOST_FIRST_ZOOM);
    // As near to the subject as leaves no side of the pane empty.
    const slack = Math.max(0, (bounds.width - room / zoom) / 2);
    const middle = centreOf(bounds).x;
    const x = clamp(centreOf(cards.get(subject) ?? bounds).x, middle - slack, middle + slack);
    void flow.setViewport({ x: width / 2 - x * zoom, y: MARGIN, zoom });
  });
  useEffect(() => look(paneWidth), [paneWidth]);
  return null;
}

interface ArrowsProps {
  readonly drawing: Drawing;
  readonly steps: Readonly<Record<string, Step>>;
  readonly chosen: string | null;
}

function Arrows({ drawing, steps, chosen }: ArrowsProps): ReactNode {
  return (
    <svg className="arrows" aria-hidden>
      <marker id="cause-tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto">
        <path d="M0,0L8,4L0,8z" />
      </marker>
      {drawing.edges.map((edge) => (
        <path
          key={edgeId(edge)}
          d={routeOf(drawing, edge)}
          markerEnd="url(#cause-tip)"
          data-kind={edge.kind}
          data-footing={steps[edge.source]?.footing}
          data-chosen={chosen === edge.source || chosen === edge.target || undefined}
        />
      ))}
    </svg>
  );
}

/** A button, so that Tab reaches it. Its click goes on to the node. */
function StepCard({ data: { step, card, actions } }: NodeProps<StepNode>): ReactNode {
  const flow = useReactFlow();
  const { icon: Icon, style } = lookOf(step);
  const { x, y } = centreOf(card);
  return (
    <button
      type="button"
      className="step-card"
      style={style}
      title={step.sentence}
      data-footing={step.footing}
      aria-pressed={actions.chosen === step.key}
      onFocus={({ target }) => target.matches(':focus-visible') && void flow.setCenter(x, y, { zoom: flow.getZoom() })}
    >
      <span className="heading">
        <Icon /> <b>{step.kind}</b> {step.actor?.isLearned && <span className="tag">learned</span>}
        {step.more > 0 && <span className="tag">+{step.more}</span>}
        <small>{step.atUs !== undefined && timeWords(step.atUs)}</small>
      </span>
      <span className="words">{step.sentence}</span>
    </button>
  );
}
