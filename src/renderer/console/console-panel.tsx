import './console.css';
import type { LucideIcon } from 'lucide-react';
import {
  CircleCheck,
  CircleX,
  Flag,
  GraduationCap,
  MessageSquareText,
  OctagonX,
  Pencil,
  Plug,
  RouteOff,
  Trash2,
  TriangleAlert,
  Zap,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useLayoutEffect, useRef } from 'react';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { Shortcut } from '../commands/shortcut.tsx';
import { PlaceLink } from '../editor/place-link.tsx';
import { explain, type Question } from '../explain/question.ts';
import { seek, useCursor } from '../recording/cursor.ts';
import { useRun } from '../run/run.ts';
import { Empty } from '../shell/empty.tsx';
import { useRows } from '../shell/rows.ts';
import { clockWords, countOf } from '../shell/words.ts';
import type { LogLine } from './console-log.ts';
import { lineAt, linesUpTo, MAX_LINES, useConsole } from './console-log.ts';
import { useRecordedLines, useRecordedStretch, type Stretch } from './recorded-log.ts';

const ROW_HEIGHT = 22;
const LOOKS: Readonly<Record<LogLine['kind'], readonly [LucideIcon, string]>> = {
  probe: [MessageSquareText, 'Probe'],
  command: [Zap, 'Command'],
  'drive-met': [CircleCheck, 'Success'],
  'drive-failed': [CircleX, 'Failure'],
  'no-plan': [RouteOff, 'No plan'],
  learned: [GraduationCap, 'Learned'],
  deleted: [Trash2, 'Deleted'],
  changed: [Pencil, 'Your change'],
  device: [Plug, 'Device'],
  warning: [TriangleAlert, 'Warning'],
  error: [OctagonX, 'Error'],
  end: [Flag, 'End'],
};

export function ConsolePanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const { total, isStored } = useConsole();
  const soughtUs = useCursor(({ atUs, isFollowing }) => (isFollowing ? null : atUs));
  const first = Math.max(0, total - MAX_LINES);
  // The recording still has the lines that the console has let go.
  const isRecorded = isStored || (first > 0 && soughtUs !== null);
  const recorded = useRecordedStretch(panel, isRecorded ? (soughtUs ?? Number.MAX_SAFE_INTEGER) : null);
  const live = isStored
    ? undefined
    : { first, end: total, total, passed: soughtUs === null ? total : linesUpTo(soughtUs) };
  const stretch = recorded ?? live;
  return (
    <div ref={panel} className="panel">
      {stretch?.total === 0 && <NoLines isStored={isStored} />}
      {stretch && stretch.total > 0 && <Lines {...stretch} isRecorded={recorded !== undefined} soughtUs={soughtUs} />}
    </div>
  );
}

function NoLines({ isStored }: { isStored: boolean }): ReactNode {
  const isRunning = useRun((run) => run.status === 'running');
  if (isStored) return <Empty>This recording has no probes, commands or outcomes. The Timeline shows its facts.</Empty>;
  if (isRunning)
    return <Empty>Nothing yet. Probes, commands, what is learned and the outcomes of drives will appear here.</Empty>;
  return (
    <Empty>
      Press Run <Shortcut command="run" /> to see the agent&rsquo;s probes, its commands, what it learns and the
      outcomes of its drives.
    </Empty>
  );
}

interface LinesProps extends Stretch {
  readonly isRecorded: boolean;
  /** Null while the cursor follows the end. */
  readonly soughtUs: number | null;
}

/** Follows the cursor, and at the end the newest line until the user scrolls away from it. */
function Lines({ first, end, total, passed, isRecorded, soughtUs }: LinesProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const isAtBottom = useRef(true);
  const isSought = soughtUs !== null;
  const rows = useRows(scroller, end - first, ROW_HEIGHT, { paddingStart: 4, paddingEnd: 4, overscan: 12 });
  const items = rows.getVirtualItems();
  const wanted = [first + (items[0]?.index ?? 0), first + (items.at(-1)?.index ?? 0)] as const;
  const recordedAt = useRecordedLines(scroller, isRecorded ? wanted : null);
  const height = rows.scrollRect?.height;
  useLayoutEffect(() => void (isAtBottom.current = !isSought), [isSought]);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (element === null || !height) return;
    const y = (passed - first) * ROW_HEIGHT;
    const isSeen = y >= element.scrollTop + ROW_HEIGHT && y <= element.scrollTop + height;
    if (isSought ? !isSeen : isAtBottom.current) element.scrollTo({ top: isSought ? y - height / 2 : y + ROW_HEIGHT });
  }, [passed, first, isSought, height]);
  return (
    <>
      <Bounds first={first} end={end} total={total} isRecorded={isRecorded} />
      <div
        ref={scroller}
        className="console"
        role="log"
        aria-label="Console"
        aria-live="off"
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          isAtBottom.current = scrollHeight - scrollTop - clientHeight < 2 * ROW_HEIGHT;
        }}
      >
        <div style={{ height: rows.getTotalSize() }}>
          {items.map(({ index, start }) => (
            <Row key={index} line={(isRecorded ? recordedAt : lineAt)(first + index)} top={start} soughtUs={soughtUs} />
          ))}
        </div>
      </div>
    </>
  );
}

function Bounds({ first, end, total, isRecorded }: Omit<LinesProps, 'passed' | 'soughtUs'>): ReactNode {
  if (end - first === total) return null;
  const note = isRecorded
    ? `${countOf(end - first, 'line')} of ${total.toLocaleString('en')}, around the time cursor`
    : `${countOf(first, 'earlier line')} no longer kept here. Seek back in the Timeline to read the recording’s.`;
  return <p className="panel-note">{note}</p>;
}

function Row({ line, top, soughtUs }: { line: LogLine | undefined; top: number; soughtUs: number | null }): ReactNode {
  if (line === undefined) return null;
  const { atUs, kind, text, why, whyNot, location } = line;
  const [Icon, label] = LOOKS[kind];
  const isLater = soughtUs !== null && atUs > soughtUs;
  return (
    <div
      className="console-line"
      data-kind={kind}
      data-later={isLater ? '' : undefined}
      style={{ top, height: ROW_HEIGHT }}
    >
      <button
        type="button"
        className="time"
        title={`Move the time cursor to ${timeWords(atUs)}`}
        onClick={() => seek(atUs)}
      >
        <time>{clockWords(atUs)}</time>
      </button>{' '}
      <Icon role="img" aria-label={label} />
      <span>{text}</span>{' '}
      <span className="leads">
        {why !== undefined && <Ask label="Why" question={{ kind: 'why', seq: why }} />}
        {whyNot && <Ask label="Why not" question={{ kind: 'why-not', ...whyNot }} />}
        {location && <PlaceLink place={location} />}
      </span>
    </div>
  );
}

/** The style sheet writes its label, which so stays out of lines that are copied. */
function Ask({ label, question }: { label: string; question: Question }): ReactNode {
  return <button type="button" className="ask" aria-label={label} onClick={() => explain(question)} />;
}
