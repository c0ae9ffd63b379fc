import './recordings.css';
import { useRef, type ReactNode } from 'react';
import { ComparisonView } from './comparison-view.tsx';
import { useRecordings } from './recording.ts';
import { RunList } from './run-list.tsx';
import { TaskBar } from './task-bar.tsx';
import { useVisible } from './use-query.ts';

export function RecordingsPanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const isVisible = useVisible(panel);
  const isComparing = useRecordings(({ compared }) => compared !== null);
  return (
    <div ref={panel} className="panel recordings">
      <TaskBar />
      {isComparing ? <ComparisonView /> : isVisible && <RunList />}
    </div>
  );
}
