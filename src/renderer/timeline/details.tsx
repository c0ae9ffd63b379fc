/** Items in words: the one in focus, with what can be asked of it, and those under the pointer. */
import { type ReactNode, type RefObject } from 'react';
import { createPortal } from 'react-dom';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { explain } from '../explain/question.ts';
import { useQuery } from '../recording/use-query.ts';
import { countOf } from '../shell/words.ts';
import { askWhy, askWhyNotLearned } from './gestures.ts';
import { useHover } from './pointer.ts';
import { useView } from './view.ts';

const TIP_WIDTH_PX = 380;
const TIP_GAP_PX = 12;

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

export function Tip({ panel }: { panel: RefObject<Element | null> }): ReactNode {
  const hover = useHover((state) => state.hover);
  const { row, series, fromUs = 0, toUs = 0 } = hover?.spot ?? {};
  const source = row && series && { lane: row.key, look: series.look, isSimulated: series.isSimulated };
  const { data, isLoading } = useQuery(panel, 'timelineItems', source ? [source, fromUs, toUs] : null);
  if (hover === null || data === undefined || (isLoading && data.items[0]?.lane !== row?.key)) return null;
  const left = Math.max(0, Math.min(hover.x + TIP_GAP_PX, innerWidth - TIP_WIDTH_PX));
  const place =
    hover.y > innerHeight / 2 ? { bottom: innerHeight - hover.y + TIP_GAP_PX } : { top: hover.y + TIP_GAP_PX };
  const more = data.total - data.items.length;
  return createPortal(
    <div className="timeline-tip" role="tooltip" style={{ left, maxWidth: TIP_WIDTH_PX, ...place }}>
      {data.items.map(({ seq, startUs, sentence }) => (
        <p key={seq}>
          <time>{timeWords(startUs)}</time> {sentence}
        </p>
      ))}
      <small>
        {more > 0 ? `And ${countOf(more, 'earlier event')}. Zoom in to tell them apart.` : 'Click to ask why.'}
      </small>
    </div>,
    document.body,
  );
}
