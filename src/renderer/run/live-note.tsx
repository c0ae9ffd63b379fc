/** What the panels on the agent say of the run that they show, and how to get one. */
import '../styles/agent-panel.css';
import { Pause, Play, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../commands/command-button.tsx';
import { useRecordings } from '../recording/recording.ts';
import { Empty } from '../shell/empty.tsx';
import { useRun } from './run.ts';

export function useIsLive(): boolean {
  const isRunning = useRun(({ status }) => status === 'running');
  return useRecordings(({ current }) => current?.open?.isLive === true) && isRunning;
}

export function NoRun({ fault, children }: { fault: string | null; children: ReactNode }): ReactNode {
  const isOpening = useRecordings(({ current }) => current !== null && current.fault === null);
  const failure = useRecordings(({ current }) => current?.fault) ?? fault;
  if (isOpening && failure === null) return <Empty>Reading the run…</Empty>;
  const actions = (
    <>
      <CommandButton command="run" icon={Play} className="outlined">
        Run it
      </CommandButton>
      <StartPaused />
    </>
  );
  return <Empty actions={actions}>{failure === null ? children : `This run cannot be shown: ${failure}.`}</Empty>;
}

export function LiveNote(): ReactNode {
  const isLive = useIsLive();
  const isRunning = useRun(({ status }) => status === 'running');
  return (
    <div className="line live-note">
      <p title="A short run is over at once. Start it paused and step with F10, or choose a slow speed in the toolbar.">
        {isLive ? 'Changes reach the agent at once.' : 'Changes apply to the next run.'}
      </p>
      {isLive && (
        <CommandButton command="stepFrame" icon={StepForward} className="outlined">
          Next frame
        </CommandButton>
      )}
      {!isRunning && <StartPaused />}
    </div>
  );
}

function StartPaused(): ReactNode {
  return (
    <CommandButton command="stepFrame" icon={Pause} className="outlined">
      Start paused
    </CommandButton>
  );
}
