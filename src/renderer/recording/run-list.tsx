import { sumBy } from 'es-toolkit';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { SHELF_BUDGET, type RecordingInfo } from '../../protocol/recordings.ts';
import { Shortcut } from '../commands/shortcut.tsx';
import { Empty } from '../shell/empty.tsx';
import { rowAfter } from '../shell/rows.ts';
import { countOf } from '../shell/words.ts';
import { useWorkspace } from '../workspace/workspace.ts';
import { usePastRun } from './past-run.ts';
import { useRecordings } from './recording.ts';
import { RunRow } from './run-row.tsx';
import { printSize } from './run-words.ts';
import { isOfProject, previousRun, refreshShelf, useShelf } from './shelf.ts';

const LIVE_PERIOD_MS = 1000;

export function RunList(): ReactNode {
  const { runs, fault } = useShelf();
  const [showsAll, setShowsAll] = useState(false);
  const [focused, setFocused] = useState<string>();
  const latest = usePastRun((state) => state.latest);
  const shown = useRecordings(({ current }) => current?.open);
  const workspace = useWorkspace();
  useFreshShelf();
  if (fault !== null) return <Unlisted fault={fault} />;
  if (runs === null) return null;

  const isOwn = (run: RecordingInfo): boolean => run.path === latest || isOfProject(run, workspace);
  const others = runs.filter((run) => !isOwn(run)).length;
  const listed = runs.filter((run) => showsAll || isOwn(run) || run.path === shown?.path);
  // A saved recording is not on the shelf, but has a row while it is shown.
  const rows = shown && !runs.some(({ path }) => path === shown.path) ? [shown, ...listed] : listed;
  const entry = rows.find(({ path }) => path === (focused ?? shown?.path)) ?? rows[0];
  return (
    <>
      {rows.length === 0 ? (
        <Empty>
          Every run is recorded. Press Run <Shortcut command="run" /> and it appears here, to reopen, compare and
          export.
        </Empty>
      ) : (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- The keys come from the buttons within.
        <ul className="run-list" aria-label="Recorded runs" onKeyDown={moveFocus}>
          {rows.map((run) => (
            <RunRow
              key={run.path}
              run={run.path === shown?.path && shown.progress === 1 ? shown : run}
              isEntry={run === entry}
              isOnShelf={run !== shown}
              hasPrevious={previousRun(run, runs) !== undefined}
              onFocus={() => setFocused(run.path)}
            />
          ))}
        </ul>
      )}
      <div className="recording-bar recording-budget">
        <Budget runs={runs} />
        {others > 0 && (
          <label>
            <input type="checkbox" checked={showsAll} onChange={({ target }) => setShowsAll(target.checked)} />
            Other projects ({others})
          </label>
        )}
      </div>
    </>
  );
}

/** Lists anew when the run that is shown starts or ends, and now and then while any other goes on. */
function useFreshShelf(): void {
  useEffect(() => {
    void refreshShelf();
    const timer = setInterval(() => {
      const shownPath = useRecordings.getState().current?.path;
      if (useShelf.getState().runs?.some(({ isLive, path }) => isLive && path !== shownPath)) void refreshShelf();
    }, LIVE_PERIOD_MS);
    const unsubscribe = useRecordings.subscribe(({ current: now }, { current: before }) => {
      const [open, earlier] = [now?.open, before?.open];
      if (open && (open.isLive !== earlier?.isLive || open.isReady !== earlier.isReady)) void refreshShelf();
    });
    return () => (clearInterval(timer), unsubscribe());
  }, []);
}

function Unlisted({ fault }: { fault: string }): ReactNode {
  const retry = (
    <button type="button" className="button outlined" onClick={() => void refreshShelf()}>
      Try again
    </button>
  );
  return <Empty actions={retry}>Cannot list the recordings: {fault}.</Empty>;
}

function Budget({ runs }: { runs: readonly RecordingInfo[] }): ReactNode {
  const bytes = sumBy(runs, (run) => run.bytes);
  const rule = `Past ${printSize(SHELF_BUDGET.bytes)} or ${SHELF_BUDGET.files} runs the oldest go. Save a run to keep it.`;
  return (
    <span title={rule}>
      {`${printSize(bytes)} of ${printSize(SHELF_BUDGET.bytes)} · ${runs.length} of ${countOf(SHELF_BUDGET.files, 'run')} kept`}
    </span>
  );
}

/** Tab stays within one row, and the arrows lead to the others. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('.run')];
  const at = rows.findIndex((row) => row === event.target);
  const to = rowAfter(event.key, at, rows.length);
  if (at < 0 || to === undefined) return;
  event.preventDefault();
  rows[to]?.focus();
}
