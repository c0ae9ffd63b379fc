import { Activity, CircleCheck, CircleX, GraduationCap, History, OctagonX, TriangleAlert } from 'lucide-react';
import { useRef, type ReactNode, type RefObject } from 'react';
import type { Totals } from '../../engine/run/recording/agent/totals.ts';
import { diagnosticsOf, useAnalysis } from '../analysis/analysis.ts';
import { useCursor } from '../editor/editor.ts';
import { EncodingStatus } from '../files/encoding-status.tsx';
import { followEnd, useCursor as useTimeCursor } from '../recording/cursor.ts';
import { usePastRun } from '../recording/past-run.ts';
import { useRecordings } from '../recording/recording.ts';
import { fateOf } from '../recording/run-words.ts';
import { useQuery } from '../recording/use-query.ts';
import { useRun } from '../run/run.ts';
import { useWorkspace } from '../workspace/workspace.ts';
import { showPanel } from './layout.ts';
import { countOf, clockWords } from './words.ts';

const STATUS_WORDS = {
  idle: '',
  running: 'Running',
  finished: 'Finished',
  failed: 'Failed',
  stopped: 'Stopped',
  crashed: 'Broke off',
} as const;

/** From this share of its capacity on, an agent is likely to fall behind. */
const OVERLOAD = 0.75;

interface Asking {
  readonly bar: RefObject<Element | null>;
}

export function StatusBar(): ReactNode {
  const bar = useRef<HTMLElement>(null);
  const isPast = usePastRun(({ past }) => past !== null);
  return (
    <footer ref={bar} className="status-bar">
      <ProblemCounts />
      {isPast ? <PastRunStatus bar={bar} /> : <RunStatus />}
      <Load bar={bar} />
      <TimeCursor />
      <span className="spacer" />
      <CursorPlace />
    </footer>
  );
}

function ProblemCounts(): ReactNode {
  const diagnostics = useAnalysis(diagnosticsOf);
  const isBusy = useAnalysis((analysis) => analysis.busy);
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  return (
    <button type="button" onClick={() => showPanel('problems')}>
      <OctagonX className={errors > 0 ? 'error' : undefined} /> {countOf(errors, 'error')}{' '}
      <TriangleAlert className={warnings > 0 ? 'warning' : undefined} /> {countOf(warnings, 'warning')}
      {isBusy && <span className="checking">Checking…</span>}
    </button>
  );
}

function RunStatus(): ReactNode {
  const { status, pause, waiting, nowUs, lengthUs, ...totals } = useRun();
  return (
    <>
      <b role="status" aria-label="Run" className={waiting === null ? undefined : 'waiting'}>
        {pause ? 'Paused' : waiting === null ? STATUS_WORDS[status] : `Waiting for ${waiting}`}
      </b>
      {status === 'running' && <progress aria-label="Progress of the run" value={nowUs} max={lengthUs} />}
      {status !== 'idle' && <Counts atUs={nowUs} {...totals} />}
    </>
  );
}

function PastRunStatus({ bar }: Asking): ReactNode {
  // How it ended is the last thing to be read.
  const open = useRecordings(({ current }) =>
    current?.open?.isReady && current.open.progress === 1 ? current.open : null,
  );
  const { data: totals } = useQuery(bar, 'totals', []);
  return (
    <>
      <b role="status" aria-label="Run">
        {open ? `Past run: ${fateOf(open)}` : 'Past run'}
      </b>
      {open && totals && <Counts atUs={open.endUs} {...totals} />}
    </>
  );
}

function Counts({ atUs, commands, drivesMet, drivesFailed, learned }: Totals & { atUs: number }): ReactNode {
  return (
    <>
      <span>{`${clockWords(atUs)} · ${countOf(commands, 'command')}`}</span>
      {drivesMet + drivesFailed > 0 && (
        <button type="button" title="By each drive’s latest outcome. Show Drives" onClick={() => showPanel('drives')}>
          {drivesMet > 0 && (
            <span className="success">
              <CircleCheck /> {countOf(drivesMet, 'drive')} met
            </span>
          )}
          {drivesFailed > 0 && (
            <span className="error">
              <CircleX /> {countOf(drivesFailed, 'drive')} failed
            </span>
          )}
        </button>
      )}
      {learned > 0 && (
        <button type="button" title="Show the learned states and models" onClick={() => showPanel('learned')}>
          <GraduationCap className="accent" /> {learned} learned
        </button>
      )}
    </>
  );
}

function Load({ bar }: Asking): ReactNode {
  const hasLoad = useRecordings(({ current }) => (current?.open?.about?.settings.clock ?? 'instant') !== 'instant');
  const atUs = useTimeCursor((cursor) => (hasLoad ? cursor.atUs : null));
  const { data: load } = useQuery(bar, 'loadAt', atUs === null ? null : [atUs]);
  if (!hasLoad || typeof load !== 'number') return null;
  return (
    <button type="button" title="Show Self-monitoring" onClick={() => showPanel('monitoring')}>
      {load >= OVERLOAD ? <TriangleAlert className="warning" /> : <Activity />} load {Math.round(100 * load)}%
    </button>
  );
}

function TimeCursor(): ReactNode {
  const soughtUs = useTimeCursor(({ atUs, isFollowing }) => (isFollowing ? null : atUs));
  const isPast = useRecordings(({ current }) => current?.open?.isLive || (soughtUs ?? 0) < (current?.open?.endUs ?? 0));
  if (soughtUs === null || !isPast) return null;
  return (
    <button type="button" title="The panels show an earlier moment" onClick={followEnd}>
      <History className="accent" /> <b className="accent">Showing {clockWords(soughtUs)}</b> · Back to the end
    </button>
  );
}

function CursorPlace(): ReactNode {
  const { line, column } = useCursor();
  const model = useWorkspace((workspace) => workspace.active);
  if (model === null) return null;
  return (
    <>
      <span>{`Ln ${line}, Col ${column}`}</span>
      <EncodingStatus />
      <span>{model.getEOL() === '\n' ? 'LF' : 'CRLF'}</span>
    </>
  );
}
