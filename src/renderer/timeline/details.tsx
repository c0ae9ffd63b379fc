/** Items in words: the one in focus, with what can be asked of it, and those under the pointer. */
import { type ReactNode, type RefObject } from 'react';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { explain } from '../explain/question.ts';
import { useQuery } from '../recording/use-query.ts';
import { Tooltip } from '../shell/tooltip.tsx';
import { countOf } from '../shell/words.ts';
import { askWhy, askWhyNotLearned } from './gestures.ts';
import { useHover } from './pointer.ts';
import { useView } from './view.ts';

/** The status is always there, since a screen reader only reads the changes of one that it already knows. */
export function Details(): ReactNode {
  const row = useView((view) => view.row);
  const item = useView((view) => view.item);
  const whyNot = item?.whyNot ?? (row?.kind === 'drive' && !item ? { name: row.title.split(' ')[0] } : null);
  const mayLearn = row?.kind === 'fact' || row?.key === 'Learning';
  const isShown = item !== null || mayLearn || whyNot !== null;
  return (
    <div className="timeline-details" data-shown={isShown ? '' : undefined}>
      <p role="status" aria-label="Focused event" title={item?.sentence}>
        {item && (
          <>
            <time>{timeWords(item.startUs)}</time> {item.sentence}
          </>
        )}
      </p>
      {item && <Ask onClick={() => askWhy(item)}>Why</Ask>}
      {whyNot && <Ask onClick={() => explain({ kind: 'why-not', ...whyNot })}>Why not</Ask>}
      {mayLearn && <Ask onClick={askWhyNotLearned}>Why was nothing learned here?</Ask>}
    </div>
  );
}

function Ask({ onClick, children }: { onClick: () => void; children: string }): ReactNode {
  return (
    <button type="button" className="ask" onClick={onClick}>
      {children}
    </button>
  );
}

/** `hint` says what a click does. */
export function Tip({ panel, hint }: { panel: RefObject<Element | null>; hint: string }): ReactNode {
  const hover = useHover((state) => (state.hover && panel.current?.contains(state.hover.surface) ? state.hover : null));
  const { row, series, fromUs = 0, toUs = 0 } = hover?.spot ?? {};
  const source = row && series && { lane: row.key, look: series.look, isSimulated: series.isSimulated };
  const { data, isLoading } = useQuery(panel, 'timelineItems', source ? [source, fromUs, toUs] : null);
  if (hover === null || data === undefined || (isLoading && data.items[0]?.lane !== row?.key)) return null;
  const more = data.total - data.items.length;
  return (
    <Tooltip x={hover.x} y={hover.y}>
      {data.items.map(({ seq, startUs, sentence }) => (
        <p key={seq}>
          <time>{timeWords(startUs)}</time> {sentence}
        </p>
      ))}
      <small>{more > 0 ? `And ${countOf(more, 'earlier event')}. Zoom in to tell them apart.` : hint}</small>
    </Tooltip>
  );
}
