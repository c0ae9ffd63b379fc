import type { Node, NodeProps } from '@xyflow/react';
import { isEqual } from 'es-toolkit';
import { CircleX, Pin, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { linesOf, NAME_BREAK, type Card } from '../../engine/analysis/graph/drawing.ts';
import { isSchema, worstFinding, type GraphNode, type NodeKind } from '../../engine/analysis/graph/graph.ts';
import { badgesOf } from '../../engine/analysis/graph/palette.ts';
import { startLearnedDrag } from '../learned/drag.ts';
import { useActivity } from './activity.ts';
import { dragLine, useRoleInLine } from './connecting.ts';
import { MemberBadge } from './generators.tsx';
import { HeatBadge } from './heat-badge.tsx';
import { KINDS, kindStyle } from './kinds.ts';
import { useOutlook } from './outlook.ts';
import { isPromotable } from './perform.ts';
import { matches } from './search.ts';

export type CardNode = Node<{ card: Card }, 'card'>;

const LONGEST_ON_A_LINE = 22;
/** What a line can start from. */
const SOURCES: readonly NodeKind[] = ['sense', 'command', 'state', 'model'];
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });

/** Undefined before a run, and for what a run does not count. */
export function useFirings(node: GraphNode): number | undefined {
  const isCounted = isSchema(node) || node.kind === 'program';
  return useActivity(({ counts }) => counts?.get(node.key) ?? (counts && isCounted ? 0 : undefined));
}

/** An edit brings every card anew, and changes few. */
export const NodeCard = memo(CardFace, (before, after) => isEqual(before.data.card, after.data.card));

/** Subscribes to its own activity, so a firing redraws one card and not the graph. */
function CardFace({ data: { card } }: NodeProps<CardNode>): ReactNode {
  const { node } = card;
  const count = useFirings(node);
  const lit = useActivity((activity) => activity.lit.get(node.key));
  const isMatch = useOutlook(({ query }) => matches(node, query));
  const role = useRoleInLine(node);
  const Icon = KINDS[node.kind].icon;
  return (
    <div
      className={isPromotable(node) ? 'card nodrag nopan' : 'card'}
      onPointerDown={(event) => isPromotable(node) && startLearnedDrag(event, [node.key])}
      data-kind={node.kind}
      data-long={(node.name.length > LONGEST_ON_A_LINE && linesOf(card) > 0) || undefined}
      data-lit={lit}
      data-line={role}
      data-count={count}
      data-match={isMatch || undefined}
      data-broken={node.isBroken}
      data-learned={node.learned}
      style={{
        ...kindStyle(node.kind),
        '--letters': node.name.length,
        '--lines': linesOf(card),
      }}
      title={`${node.name}\n${node.reading}`}
    >
      <header>
        <Icon /> <b>{breakable(node.name, /(?<=_)/)}</b>
      </header>
      <p className="reading">{breakable(node.reading, NAME_BREAK)}</p>
      <div className="badges">
        {card.isPinned && (
          <span>
            <Pin role="img" aria-label="Pinned" />
          </span>
        )}
        {badgesOf(node).map((badge) => (
          <span key={badge} className="remark">
            {badge}
          </span>
        ))}
        <MemberBadge node={node} />
        {count ? <span className="count">{COMPACT.format(count)}×</span> : null}
        <FindingBadge node={node} />
      </div>
      <HeatBadge node={node} />
      {SOURCES.includes(node.kind) && node.learned === undefined && (
        <div
          className="handle nodrag nopan"
          title="Drag to another card to connect (C)"
          onPointerDown={(event) => dragLine(node, event)}
        />
      )}
    </div>
  );
}

function breakable(text: string, at: RegExp): ReactNode {
  return text.split(at).flatMap((piece, index) => (index > 0 ? [<wbr key={index} />, piece] : piece));
}

function FindingBadge({ node }: { node: GraphNode }): ReactNode {
  const severity = node.isBroken ? 'error' : worstFinding(node);
  if (severity === undefined) return null;
  const Icon = severity === 'error' ? CircleX : TriangleAlert;
  return (
    <span data-severity={severity} title={node.findings?.map(({ message }) => message).join('\n')}>
      <Icon role="img" aria-label={severity} /> {node.findings?.length}
    </span>
  );
}
