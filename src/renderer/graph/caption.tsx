import type { ReactNode } from 'react';
import { KIND_NAMES, tellingRating, type GraphNode, type NodeKind } from '../../engine/analysis/graph/graph.ts';
import type { FiringMode } from '../../engine/run/recording/graph/queries.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { PlaceLink } from '../editor/place-link.tsx';
import { promoteLearned } from '../learned/promote.tsx';
import { countOf } from '../shell/words.ts';
import { useActivity } from './activity.ts';
import { KINDS, kindStyle } from './kinds.ts';
import { useFirings } from './node-card.tsx';
import { isPromotable } from './perform.ts';
import type { Scene } from './scene.ts';
import { useSelection } from './selection.ts';

/** Problems has the rest. */
const MOST_FINDINGS = 3;
const MODES: Readonly<Record<FiringMode, string>> = {
  goal: 'working back from the goal',
  simulated: 'trying out a plan',
  real: 'matching what is observed',
};

/** Under the graph: the selected node in full, or else the legend. */
export function Caption({ scene }: { scene: Scene }): ReactNode {
  const key = useSelection((selection) => selection.key);
  const node = scene.drawing.cards.get(key ?? '')?.node ?? scene.graph.nodes.find((each) => each.key === key);
  return (
    <section className="caption" aria-label="Selection" aria-live="polite" tabIndex={0}>
      {node === undefined ? <Legend scene={scene} /> : <Selected node={node} />}
    </section>
  );
}

function Kind({ kind, children }: { kind: NodeKind; children: ReactNode }): ReactNode {
  const Icon = KINDS[kind].icon;
  return (
    <span className="kind" style={kindStyle(kind)}>
      <Icon /> {children}
    </span>
  );
}

function Legend({ scene: { graph } }: { scene: Scene }): ReactNode {
  if (graph.nodes.length === 0)
    return <header className="legend">Click in the palette, drag from it, or press N.</header>;
  return (
    <header className="legend">
      {[...new Set(graph.nodes.map(({ kind }) => kind))].map((kind) => (
        <Kind key={kind} kind={kind}>
          {KIND_NAMES[kind]}
        </Kind>
      ))}
      <span className="goal-line">Goal</span>
      <span className="muted">Select a node to read it. Drag its dot to connect it.</span>
    </header>
  );
}

function Selected({ node }: { node: GraphNode }): ReactNode {
  return (
    <>
      <header>
        <Heading node={node} />
      </header>
      <Findings node={node} most={MOST_FINDINGS} />
      <p className="reading">{node.reading}</p>
    </>
  );
}

export function Findings({ node, most }: { node: GraphNode; most?: number }): ReactNode {
  return node.findings?.slice(0, most).map(({ severity, message }, index) => (
    <p key={index}>
      <span className={severity}>{message}</span>
    </p>
  ));
}

/** Its kind and name, how it has fared, and its place. */
export function Heading({ node }: { node: GraphNode }): ReactNode {
  const count = useFirings(node);
  const { learned } = node;
  const rating = learned ? node.rating : tellingRating(node);
  const notes = [
    learned && (learned === 'active' ? 'learned' : `learned, then ${learned.replace('-', ' ')}`),
    rating && `${Math.round(rating.successRate * 100)}% success in ${countOf(rating.count, 'try', 'tries')}`,
    count !== undefined && !node.faculty && (count > 0 ? `fired ${countOf(count, 'time')}` : 'never fired'),
    node.isBroken && 'does not compile',
  ];
  return (
    <>
      <Kind kind={node.kind}>
        {node.faculty ? 'Faculty' : KIND_NAMES[node.kind]} <b>{node.name}</b>
      </Kind>
      <span className="muted notes">{notes.filter(Boolean).join(' · ')}</span>
      {node.location && <PlaceLink place={node.location} />}
      {isPromotable(node) && (
        <button
          type="button"
          className="button outlined promote"
          title="Make it part of the Masterplan (P)"
          onClick={() => void promoteLearned([node.key])}
        >
          Promote
        </button>
      )}
    </>
  );
}

export function ReplayClock(): ReactNode {
  const replayed = useActivity((activity) => activity.replayed);
  return (
    replayed && (
      <p>
        <b>{timeWords(replayed.atUs)}</b> {MODES[replayed.mode]}
      </p>
    )
  );
}
