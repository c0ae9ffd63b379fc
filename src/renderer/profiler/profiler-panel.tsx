import '../styles/agent-panel.css';
import './gutter.ts';
import './profiler.css';
import { Flame, X } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode, type RefObject } from 'react';
import { rowsBy, type Grouping, type Profile } from '../../engine/run/profile/profile.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { TextThatRan } from '../explain/places.tsx';
import { useRecordings } from '../recording/recording.ts';
import { useVisible } from '../recording/use-query.ts';
import { NoRun } from '../run/live-note.tsx';
import { Empty } from '../shell/empty.tsx';
import { FlameChart } from './flame-chart.tsx';
import { ProfileTable } from './profile-table.tsx';
import { takeProfile, useLook, useProfiling } from './profiling.ts';
import { Tools } from './tools.tsx';

export function ProfilerPanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const { profile, ran, status, progress } = useProfiling();
  useProfileOnceEnded(panel);
  return (
    <div ref={panel} className="panel agent-panel profiler" aria-busy={status === 'working'}>
      <TextThatRan value={ran}>{profile ? <Profiled profile={profile} /> : <NoProfile />}</TextThatRan>
      {status === 'working' && <progress className="progress-line" aria-label="Profiling" value={progress} />}
    </div>
  );
}

/** A replay costs as much as the run, so it waits until somebody looks. */
function useProfileOnceEnded(panel: RefObject<Element | null>): void {
  const isVisible = useVisible(panel);
  const hasEnded = useRecordings(
    ({ current }) => current?.open?.progress === 1 && current.open.isReady && !current.open.isLive,
  );
  const isDue = useProfiling(({ status, isPartial }) => status === 'unasked' || (status === 'done' && isPartial));
  useEffect(() => {
    if (isVisible && hasEnded && isDue) void takeProfile(useProfiling.getState().stretch);
  }, [isVisible, hasEnded, isDue]);
}

function Profiled({ profile }: { profile: Profile }): ReactNode {
  const [grouping, group] = useState<Grouping>('all');
  const measure = useLook((look) => look.measure);
  const rows = useMemo(() => rowsBy(profile, grouping), [profile, grouping]);
  return (
    <>
      <Tools grouping={grouping} group={group} />
      {profile.work > 0 && <FlameChart profile={profile} measure={measure} />}
      {rows.length > 0 ? (
        <ProfileTable rows={rows} profile={profile} measure={measure} />
      ) : (
        <Empty>
          {profile.work > 0
            ? `No ${grouping} did any work then. Choose other rows, or`
            : 'Nothing was done then. Choose'}{' '}
          another stretch.
        </Empty>
      )}
    </>
  );
}

function NoProfile(): ReactNode {
  const { status, fault } = useProfiling();
  const isReady = useRecordings(({ current }) => current?.open?.isReady === true);
  const isLive = useRecordings(({ current }) => current?.open?.isLive === true);
  if (!isReady)
    return <NoRun fault={null}>Run the Masterplan to see which models, programs and drives take its time.</NoRun>;
  if (status === 'working') {
    const cancel = (
      <CommandButton command="cancelProfile" icon={X} className="outlined">
        Cancel
      </CommandButton>
    );
    return <Empty actions={cancel}>Replaying the run to profile it…</Empty>;
  }
  const start = (
    <CommandButton command="profileRun" icon={Flame} className="outlined">
      {isLive ? 'Profile it so far' : 'Profile the run'}
    </CommandButton>
  );
  const invitation = isLive
    ? 'The run is profiled once it ends.'
    : 'A profile replays the run, and counts who does what.';
  return <Empty actions={start}>{fault === null ? invitation : `This run cannot be profiled: ${fault}.`}</Empty>;
}
