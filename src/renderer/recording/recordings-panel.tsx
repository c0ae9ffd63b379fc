import './recordings.css';
import { useEffect, useRef, type ReactNode } from 'react';
import { ComparisonView } from './comparison-view.tsx';
import { useRecordings } from './recording.ts';
import { RunList } from './run-list.tsx';
import { TaskBar } from './task-bar.tsx';
import { useVisible } from './use-query.ts';

export function RecordingsPanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const isVisible = useVisible(panel);
  const isComparing = useRecordings(({ compared }) => compared !== null);
  useEffect(
    () =>
      useRecordings.subscribe((now, before) => {
        // The list and the comparison replace each other, and with them whatever had the keyboard.
        const isSwapped = (now.compared === null) !== (before.compared === null);
        if (isSwapped && panel.current?.contains(document.activeElement)) panel.current.focus();
      }),
    [],
  );
  return (
    <div ref={panel} className="panel recordings" role="group" aria-label="Recordings" tabIndex={0}>
      <TaskBar />
      {isComparing ? <ComparisonView /> : isVisible && <RunList />}
    </div>
  );
}
