import '../styles/agent-panel.css';
import './monitoring.css';
import { ChevronLeft, ChevronRight, Gauge } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { ControllerState, Standing } from '../../engine/run/recording/load/standing.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { execute } from '../commands/commands.ts';
import { WhyLink } from '../explain/links.tsx';
import { useRecordings } from '../recording/recording.ts';
import { useQuery } from '../recording/use-query.ts';
import { useCursorTime } from '../recording/use-time.ts';
import { NoRun, useIsLive } from '../run/live-note.tsx';
import { chosenClock, usePace } from '../run/pace.ts';
import { useTrials } from '../run/trials.ts';
import { Empty } from '../shell/empty.tsx';
import { Levels } from './levels.tsx';
import { Plots } from './plots.tsx';

const CONTROLLER: Readonly<Record<ControllerState, string>> = {
  off: 'It needs meta_controller in the settings, and the budgeted or the real clock.',
  watching: 'It sees no need for a countermeasure.',
  escalating: 'It has just raised a countermeasure.',
  holding: 'It keeps its countermeasures until the demand falls.',
  relaxing: 'It has just lowered a countermeasure.',
};

export function MonitoringPanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const { data: standing, fault } = useQuery(panel, 'standing', [useCursorTime(panel)]);
  const pace = usePace();
  const next = useAnalysis((analysis) => chosenClock(pace, analysis));
  const clock = useRecordings(({ current }) => current?.open?.about?.settings.clock) ?? next;
  return (
    <div ref={panel} className="panel agent-panel monitoring">
      {clock === 'instant' ? (
        <NoLoad />
      ) : standing ? (
        <Plots />
      ) : (
        <NoRun fault={fault}>Run the Masterplan to see its load, and what is done about it.</NoRun>
      )}
      {standing && <Action action={standing.action} />}
      <Levels standing={standing} />
      <Footer controller={standing?.controller} />
    </div>
  );
}

function NoLoad(): ReactNode {
  const action = (
    <CommandButton command="runBudgeted" icon={Gauge} className="outlined">
      Run on the budgeted clock
    </CommandButton>
  );
  return <Empty actions={action}>On the instant clock work takes no time, so there is no load.</Empty>;
}

function Action({ action }: Pick<Standing, 'action'>): ReactNode {
  return (
    <div className="line action">
      <p role="status" aria-live="off" aria-label="Latest countermeasure" title={action?.sentence}>
        {action && <time>{timeWords(action.atUs)}</time>} {action?.sentence ?? 'No countermeasure has acted so far.'}
      </p>
      {action && <WhyLink seq={action.seq} />}
      <CommandButton command="previousCountermeasure" icon={ChevronLeft} />
      <CommandButton command="nextCountermeasure" icon={ChevronRight} />
    </div>
  );
}

function Footer({ controller }: { controller: ControllerState | undefined }): ReactNode {
  const isLive = useIsLive();
  const isMoved = useTrials().some(({ change }) => change.kind === 'countermeasure');
  return (
    <div className="line footer">
      {controller && (
        <p title={CONTROLLER[controller]}>
          Meta-controller: <b data-state={controller}>{controller}</b>
        </p>
      )}
      <span className="muted">{isLive ? 'Changes reach the agent at once.' : 'Changes apply to the next run.'}</span>
      {isMoved && (
        <button type="button" className="link" onClick={() => execute('resetCountermeasures')}>
          Reset
        </button>
      )}
    </div>
  );
}
