import type { Node, NodeProps } from '@xyflow/react';
import { Handle, Position } from '@xyflow/react';
import type { ReactNode } from 'react';
import { useActivity } from './activity.ts';
import type { GraphNode } from './graph.ts';
import { KINDS } from './kinds.ts';

export type CardNode = Node<{ node: GraphNode }, 'card'>;

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });

/** Subscribes to its own activity, so a firing redraws one card and not the graph. */
export function NodeCard({ data: { node } }: NodeProps<CardNode>): ReactNode {
  const count = useActivity(({ counts }) => (counts === null ? undefined : (counts.get(node.key) ?? 0)));
  const lit = useActivity((activity) => activity.lit.get(node.key));
  const Icon = KINDS[node.kind].icon;
  return (
    <div
      className="card"
      data-kind={node.kind}
      data-lit={lit}
      data-count={count}
      style={{ '--letters': node.name.length }}
    >
      <Handle type="target" position={Position.Top} isConnectable={false} />
      <header>
        <Icon /> <b>{node.name.split(/(?<=_)/).flatMap((word, index) => [word, <wbr key={index} />])}</b>
      </header>
      <p className="reading">{node.reading}</p>
      {count ? <span className="count">{COMPACT.format(count)}×</span> : null}
      <Handle type="source" position={Position.Bottom} isConnectable={false} />
    </div>
  );
}
