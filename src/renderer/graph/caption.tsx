import type { ReactNode } from 'react';
import type { FiringMode } from '../../protocol/run.ts';
import { PlaceLink } from '../editor/place-link.tsx';
import { countOf, printTime } from '../shell/words.ts';
import { useActivity } from './activity.ts';
import type { Graph, GraphNode } from './graph.ts';
import { KINDS } from './kinds.ts';
import { useSelection } from './selection.ts';

const MODES: Readonly<Record<FiringMode, string>> = {
  goal: 'working back from the goal',
  simulated: 'trying out a plan',
  real: 'matching what is observed',
};

/** Under the graph: the selected node in full, or else the legend. */
export function Caption({ graph }: { graph: Graph }): ReactNode {
  const node = useSelection(({ key }) => graph.nodes.find((candidate) => candidate.key === key));
  return (
    <section className="caption" aria-label="Selection">
      {node === undefined ? <Legend graph={graph} /> : <Selected node={node} />}
    </section>
  );
}

function Kind({ kind, children }: { kind: GraphNode['kind']; children: ReactNode }): ReactNode {
  const Icon = KINDS[kind].icon;
  return (
    <span className="kind" data-kind={kind}>
      <Icon /> {children}
    </span>
  );
}

function Legend({ graph }: { graph: Graph }): ReactNode {
  return (
    <>
      <header>
        {[...new Set(graph.nodes.map(({ kind }) => kind))].map((kind) => (
          <Kind key={kind} kind={kind}>
            {KINDS[kind].label}
          </Kind>
        ))}
      </header>
      <p className="hint">
        Select a node to read it, and to see what it feeds. In a run, nodes light up and count as they fire.
      </p>
    </>
  );
}

function Selected({ node }: { node: GraphNode }): ReactNode {
  const count = useActivity(({ counts }) => counts && (counts.get(node.key) ?? 0));
  return (
    <>
      <header>
        <Kind kind={node.kind}>
          {KINDS[node.kind].label} <b>{node.name}</b>
        </Kind>
        {count !== null && (
          <span className="muted">{count > 0 ? `fired ${countOf(count, 'time')}` : 'never fired'}</span>
        )}
        <span className="spacer" />
        <PlaceLink place={node.location} />
      </header>
      <p className="reading">{node.reading}</p>
    </>
  );
}

export function ReplayClock(): ReactNode {
  const replayed = useActivity((activity) => activity.replayed);
  return (
    replayed && (
      <span>
        <b>{printTime(replayed.atUs)}</b> {MODES[replayed.mode]}
      </span>
    )
  );
}
