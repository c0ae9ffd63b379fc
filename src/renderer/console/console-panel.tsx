import './console.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import type { LucideIcon } from 'lucide-react';
import {
  CircleCheck,
  CircleX,
  Flag,
  GraduationCap,
  MessageSquareText,
  OctagonX,
  Pencil,
  RouteOff,
  Trash2,
  TriangleAlert,
  Zap,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useLayoutEffect, useRef } from 'react';
import { Shortcut } from '../commands/shortcut.tsx';
import { PlaceLink } from '../editor/place-link.tsx';
import { useRun } from '../run/run.ts';
import { Empty } from '../shell/empty.tsx';
import { countOf, printTime } from '../shell/words.ts';
import type { LogLine } from './console-log.ts';
import { lineAt, MAX_LINES, useConsole } from './console-log.ts';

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
  warning: [TriangleAlert, 'Warning'],
  error: [OctagonX, 'Error'],
  end: [Flag, 'End'],
};

export function ConsolePanel(): ReactNode {
  const total = useConsole((log) => log.total);
  const isRunning = useRun((run) => run.status === 'running');
  if (total > 0) return <Lines total={total} />;
  if (isRunning)
    return <Empty>Nothing yet. Probes, commands, what is learned and the outcomes of drives will appear here.</Empty>;
  return (
    <Empty>
      Press Run <Shortcut command="run" /> to see the agent&rsquo;s probes, its commands, what it learns and the
      outcomes of its drives.
    </Empty>
  );
}

/** Follows the newest line until the user scrolls away from it. */
function Lines({ total }: { total: number }): ReactNode {
  const dropped = Math.max(0, total - MAX_LINES);
  const scroller = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  // oxlint-disable-next-line react/incompatible-library -- That rule is for the React Compiler, which is not in use.
  const rows = useVirtualizer({
    count: total - dropped,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: 4,
    paddingEnd: 4,
    overscan: 12,
  });
  useLayoutEffect(() => {
    if (isFollowing.current) scroller.current?.scrollTo({ top: total * ROW_HEIGHT + ROW_HEIGHT });
  }, [total]);
  return (
    <div className="panel">
      {dropped > 0 && <p className="panel-note">{countOf(dropped, 'earlier line')} no longer kept</p>}
      <div
        ref={scroller}
        className="console"
        role="log"
        aria-label="Console"
        aria-live="off"
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          isFollowing.current = scrollHeight - scrollTop - clientHeight < 2 * ROW_HEIGHT;
        }}
      >
        <div style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <Row key={index} line={lineAt(dropped + index)} top={start} />
          ))}
        </div>
      </div>
    </div>
  );
}

function Row({ line, top }: { line: LogLine | undefined; top: number }): ReactNode {
  if (line === undefined) return null;
  const [Icon, label] = LOOKS[line.kind];
  return (
    <div className="console-line" data-kind={line.kind} style={{ top, height: ROW_HEIGHT }}>
      <time>{printTime(line.atUs)}</time> <Icon role="img" aria-label={label} />
      <span>{line.text}</span> {line.location && <PlaceLink place={line.location} />}
    </div>
  );
}
