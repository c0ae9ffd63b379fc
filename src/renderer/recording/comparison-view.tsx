import { ArrowLeft, RefreshCw } from 'lucide-react';
import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useStore } from 'zustand';
import type { AlignedRow, Comparison, Side } from '../../engine/run/recording/compare.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import type { OpenRecording } from '../../protocol/recordings.ts';
import { Empty } from '../shell/empty.tsx';
import { IconButton } from '../shell/icon-button.tsx';
import { drawnId, rowAfter, useRows } from '../shell/rows.ts';
import { countOf } from '../shell/words.ts';
import { Alignment } from './alignment.ts';
import { seek } from './cursor.ts';
import { closeRecording, useRecordings } from './recording.ts';
import { startOf, titleOf } from './run-words.ts';

const ROW_HEIGHT = 22;
/** The next page is fetched when the end is this near. */
const ROWS_AHEAD = 100;

/** The run that is shown stands on the right. If a new run takes its place, that is compared with the same left one. */
export function ComparisonView(): ReactNode {
  const { compared, current } = useRecordings();
  const [round, setRound] = useState(0);
  const [a, b] = [compared?.open, current?.open];
  const fault = compared?.fault ?? current?.fault;
  if (fault) return <Waiting>Cannot compare them: {fault}.</Waiting>;
  if (!isRead(a) || !isRead(b)) return <Waiting>Reading both runs…</Waiting>;
  const key = [a.handle, a.isLive, b.handle, b.isLive, round].join();
  return <Sides key={key} a={a} b={b} onRefresh={() => setRound(round + 1)} />;
}

/** A live run is compared as far as it has come. */
function isRead(open: OpenRecording | null | undefined): open is OpenRecording {
  return open?.isReady === true && (open.progress === 1 || open.isLive);
}

function leave(): void {
  closeRecording('compared');
}

function Waiting({ children }: { children: ReactNode }): ReactNode {
  const back = (
    <button type="button" className="button outlined" onClick={leave}>
      Back to the runs
    </button>
  );
  return <Empty actions={back}>{children}</Empty>;
}

function Sides({ a, b, onRefresh }: { a: OpenRecording; b: OpenRecording; onRefresh: () => void }): ReactNode {
  const [alignment] = useState(() => new Alignment(a.handle, b.handle));
  const { comparison, progress, count, fault } = useStore(alignment.store);
  useEffect(() => alignment.start(), [alignment]);
  if (fault !== null) return <Waiting>Cannot compare them: {fault}.</Waiting>;
  if (comparison === null)
    return <Waiting>Looking for the first difference: {Math.floor(100 * (progress ?? 0))}%</Waiting>;
  const isLive = a.isLive || b.isLive;
  if (comparison.difference === null && !isLive) return <Waiting>{verdictOn(comparison)}</Waiting>;
  return (
    <>
      <div className="recording-bar">
        <IconButton label="Back to the runs" icon={ArrowLeft} onClick={leave} />
        <span role="status">{verdictOn(comparison)}</span>
        {isLive && (
          <IconButton label="Compare again, as far as the run has come" icon={RefreshCw} onClick={onRefresh} />
        )}
      </div>
      <div className="aligned-row aligned-head">
        <span />
        <span>{`− Only in ${startOf(a)}, ${titleOf(a)}`}</span>
        <span>{`+ Only in ${startOf(b)}, the run shown`}</span>
      </div>
      {count > 0 && <Rows alignment={alignment} count={count} />}
    </>
  );
}

function verdictOn({ same, fromUs, difference }: Comparison): string {
  const since = fromUs > 0 ? ` since ${timeWords(fromUs)}` : '';
  if (difference === null) return `The runs are the same in all ${countOf(same, 'event')}${since}.`;
  const ended = difference.ended ? ` The ${difference.ended === 'a' ? 'left' : 'right'} run has no more.` : '';
  return `First difference at ${timeWords(difference.atUs)}, after ${countOf(same, 'equal event')}${since}.${ended}`;
}

function Rows({ alignment, count }: { alignment: Alignment; count: number }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState(-1);
  const id = useId();
  const list = useRows(scroller, count, ROW_HEIGHT, { overscan: 12 });
  const items = list.getVirtualItems();
  const last = items.at(-1)?.index ?? 0;
  useEffect(() => void (last > count - ROWS_AHEAD && alignment.fetchMore()), [alignment, last, count]);
  const choose = (index: number): void => {
    setChosen(index);
    list.scrollToIndex(index);
    seek(alignment.rows[index]?.atUs ?? 0);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const to = rowAfter(event.key, chosen, count);
    if (to === undefined) return;
    event.preventDefault();
    choose(to);
  };
  return (
    <div
      ref={scroller}
      className="row-list place-list"
      role="listbox"
      aria-label="Both runs"
      aria-activedescendant={drawnId(list, id, chosen)}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => (
          <div
            key={index}
            id={id + index}
            className="aligned-row"
            role="option"
            aria-selected={index === chosen}
            style={{ top: start, height: ROW_HEIGHT }}
            onClick={() => choose(index)}
          >
            <Cells row={alignment.rows[index]} />
          </div>
        ))}
      </div>
    </div>
  );
}

function Cells({ row }: { row: AlignedRow | undefined }): ReactNode {
  if (row === undefined) return null;
  const cell = (side: Side | null, sign: string, className: string): ReactNode => {
    const isAlone = row.a === null || row.b === null;
    return (
      <span className={side && isAlone ? className : undefined} title={side?.text}>
        {side && `${isAlone ? sign : ' '} ${side.text}`}
      </span>
    );
  };
  return (
    <>
      <time>{timeWords(row.atUs)}</time> {cell(row.a, '−', 'only-before')} {cell(row.b, '+', 'only-after')}
    </>
  );
}
