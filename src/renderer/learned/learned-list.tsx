import { Check, ChevronDown, ChevronRight } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import type { RatingAt } from '../../engine/run/recording/learned/history.ts';
import { KINDS, kindStyle } from '../graph/kinds.ts';
import { useSelection } from '../graph/selection.ts';
import { useCursor } from '../recording/cursor.ts';
import { useQuery } from '../recording/use-query.ts';
import { drawnId, rowAfter, useRows } from '../shell/rows.ts';
import { choose, toggleEvidence, toggleExpanded, useChoice } from './choice.ts';
import { startLearnedDrag } from './drag.ts';
import { useLearning } from './learning.ts';
import type { Row } from './rows.ts';
import { ratingWords, Sparkline, STATE_WORDS, stateSentence } from './standing.tsx';

const ROW_HEIGHT = 56;

export function LearnedList({ rows }: { rows: readonly Row[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const lead = useChoice((choice) => choice.lead);
  const selected = useSelection(({ key }) => key);
  const atUs = useCursor((cursor) => cursor.atUs);
  const leading = rows.findIndex(({ key, item }) => (lead === null ? item.name === selected : key === lead));
  const list = useRows(scroller, rows.length, ROW_HEIGHT);
  const leadKey = rows[leading]?.key;
  const showLead = useEffectEvent(() => leading >= 0 && list.scrollToIndex(leading));
  // Only when the lead is another: rows that come in above it must not pull the list back.
  useEffect(() => void showLead(), [leadKey]);
  const shown = list.getVirtualItems().filter(({ index }) => index < rows.length);
  const names = shown.map(({ index }) => rows[index]!.item.name);
  const { data: ratings } = useQuery(scroller, 'learnedRatings', [{ names, atUs }]);
  return (
    <div
      ref={scroller}
      className="learned-list"
      role="tree"
      aria-label="Learned states and models"
      aria-multiselectable
      aria-activedescendant={drawnId(list, 'learned-', leading)}
      tabIndex={0}
      onKeyDown={(event) => navigate(event, rows, leading)}
    >
      <div style={{ height: list.getTotalSize() }}>
        {shown.map(({ index }) => {
          const { key, item } = rows[index]!;
          const points = ratings?.[item.name] ?? [];
          return <ListRow key={key} {...{ rows, index, points, atUs }} isLead={index === leading} />;
        })}
      </div>
    </div>
  );
}

/** The keys of the ARIA tree pattern. With Shift they extend the choice, and with Ctrl or Cmd they leave it alone. */
function navigate(event: KeyboardEvent, rows: readonly Row[], at: number): void {
  const row = rows[at];
  const isApart = event.ctrlKey || event.metaKey;
  const go = (index: number): void => {
    const next = rows[Math.max(0, Math.min(index, rows.length - 1))]!;
    if (isApart) useChoice.setState({ lead: next.key });
    else choose(rows, next, event.shiftKey ? 'range' : 'only');
  };
  const actions: Readonly<Record<string, (() => unknown) | false>> = {
    ArrowRight: () => (row?.isExpanded === false ? toggleExpanded(row.head) : row?.isExpanded && go(at + 1)),
    ArrowLeft: () => (row?.isExpanded ? toggleExpanded(row.head) : go(rows.findIndex(({ key }) => key === row?.head))),
    ' ': () => row && choose(rows, row, 'toggle'),
    Enter: toggleEvidence,
    a: isApart && (() => useChoice.setState({ chosen: new Set(rows.map(({ item }) => item.name)) })),
  };
  const to = rowAfter(event.key, at, rows.length);
  const action = to === undefined ? actions[event.key] : () => go(to);
  if (!action) return;
  event.preventDefault();
  action();
}

interface RowProps {
  readonly rows: readonly Row[];
  readonly index: number;
  readonly isLead: boolean;
  readonly points: readonly RatingAt[];
  readonly atUs: number;
}

function ListRow({ rows, index, isLead, points, atUs }: RowProps): ReactNode {
  const row = rows[index]!;
  const { key, item, head, isExpanded } = row;
  const schema = useLearning(({ schemas }) => schemas.get(item.name));
  const isChosen = useChoice(({ chosen }) => chosen.has(item.name));
  const { icon: Icon, label } = KINDS[item.kind];
  const Chevron = isExpanded ? ChevronDown : ChevronRight;
  const howOf = (event: MouseEvent): 'only' | 'range' | 'toggle' =>
    event.shiftKey ? 'range' : event.ctrlKey || event.metaKey ? 'toggle' : 'only';
  return (
    <div
      id={`learned-${index}`}
      className="list-row"
      role="treeitem"
      aria-level={key === head ? 1 : 2}
      aria-selected={isChosen}
      aria-expanded={isExpanded}
      data-lead={isLead || undefined}
      data-state={item.state}
      style={{ ...kindStyle(item.kind), top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
      title={[schema?.reading, item.name, stateSentence(item)].filter(Boolean).join('\n')}
      onPointerDown={(event) => {
        // A press on one of several that are chosen drags them all, so only the click narrows the choice.
        if (!isChosen || howOf(event) !== 'only') choose(rows, row, howOf(event));
        startLearnedDrag(event, [...useChoice.getState().chosen]);
      }}
      onClick={(event) => howOf(event) === 'only' && choose(rows, row, 'only')}
      onDoubleClick={toggleEvidence}
    >
      <span className="twisty" onClick={() => toggleExpanded(head)} onDoubleClick={(event) => event.stopPropagation()}>
        {isExpanded !== undefined && <Chevron />}
      </span>
      <Icon role="img" aria-label={label} />
      <p className="says">{schema?.reading ?? item.name}</p>
      <p className="stands">
        <span className="name">{item.name}</span>
        {schema?.existing !== undefined && (
          <Check className="success" role="img" aria-label="Already in the Masterplan" />
        )}
        {item.state !== 'active' && <b>{STATE_WORDS[item.state]}</b>}
        {item.rating && <Sparkline points={points} untilUs={item.end?.atUs ?? atUs} />}
        {item.rating && <span>{ratingWords(item.rating)}</span>}
      </p>
    </div>
  );
}
