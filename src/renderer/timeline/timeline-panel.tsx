import './timeline.css';
import { useRef, type ReactNode } from 'react';
import { Shortcut } from '../commands/shortcut.tsx';
import { useRecordings } from '../recording/recording.ts';
import { Empty } from '../shell/empty.tsx';
import { Details, Tip } from './details.tsx';
import { Lanes } from './lanes.tsx';
import { Tools } from './tools.tsx';

export function TimelinePanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const isShown = useRecordings(({ current }) => current?.fault === null);
  return (
    <div ref={panel} className="panel timeline">
      {isShown ? (
        <>
          <Lanes />
          <Details />
          <Tools />
          <Reading />
          <Tip panel={panel} hint="Click to ask why." />
        </>
      ) : (
        <NoRecording />
      )}
    </div>
  );
}

function NoRecording(): ReactNode {
  const fault = useRecordings(({ current }) => current?.fault);
  if (fault)
    return <Empty>There is no timeline: {fault.replace(/\.$/, '')}. Run again, or open another recording.</Empty>;
  return (
    <Empty>
      Press Run <Shortcut command="run" />, or open a recording, to see the agent&rsquo;s drives, commands, facts and
      predictions over time.
    </Empty>
  );
}

function Reading(): ReactNode {
  const progress = useRecordings(({ current }) => (current?.open?.isLive === false ? current.open.progress : 1));
  return progress < 1 && <progress className="progress-line" aria-label="Reading the recording" value={progress} />;
}
