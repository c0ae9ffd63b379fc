import './recordings.css';
import { History } from 'lucide-react';
import { basename } from 'pathe';
import { useEffect, useState, type ReactNode } from 'react';
import { timeWords } from '../../engine/trace/fact-words.ts';
import type { Snapshot } from '../../protocol/snapshot.ts';
import { countOf } from '../shell/words.ts';
import { useWorkspace } from '../workspace/workspace.ts';
import { leavePastRun, usePastRun } from './past-run.ts';
import { compareSources, type RecordedSource } from './recorded-sources.ts';
import { recordingsApi, useRecordings, type Shown } from './recording.ts';
import { fateOf, nameOf } from './run-words.ts';
import { showSources } from './sources-dialog.tsx';

const TYPING_PAUSE_MS = 200;

/** Stands above all panels, since all of them show the past run. */
export function PastRunBanner(): ReactNode {
  const past = usePastRun((state) => state.past);
  const shown = useRecordings(({ current }) => (current?.path === past ? current : null));
  return shown && <Banner key={shown.path} shown={shown} />;
}

function Banner({ shown }: { shown: Shown }): ReactNode {
  const { open } = shown;
  const hasLatest = usePastRun(({ latest }) => latest !== null);
  const sources = useSources(open?.isReady ? open.handle : undefined);
  return (
    <section className="banner past-run" aria-label="Past run">
      <History className="accent" />
      <p role="status">
        <State shown={shown} /> {sources && printChanges(sources)} {open?.warning}
      </p>
      {open?.isReady && (
        <button type="button" className="button outlined" onClick={() => void showSources(open)}>
          {sources?.some(({ since }) => since === 'changed') ? 'Show what changed' : 'Show its sources'}
        </button>
      )}
      <button type="button" className="button outlined" onClick={leavePastRun}>
        {hasLatest ? 'Back to the latest run' : 'Close'}
      </button>
    </section>
  );
}

function State({ shown: { path, open, fault } }: { shown: Shown }): ReactNode {
  if (fault !== null) return <span className="error">{`Cannot open ${basename(path)}: ${fault}.`}</span>;
  if (!open?.isReady || open.progress < 1) return `Opening a past run: ${Math.floor(100 * (open?.progress ?? 0))}%.`;
  const kept = open.firstSeq > 0 ? ` Events are kept from ${timeWords(open.startUs)} on.` : '';
  return (
    <>
      <b>Past run:</b> {`${nameOf(open)}, ${fateOf(open).toLowerCase()} at ${timeWords(open.endUs)}.${kept}`}
    </>
  );
}

function printChanges(sources: readonly RecordedSource[]): string {
  const [first, ...rest] = sources.filter(({ since }) => since !== 'unchanged');
  if (first === undefined) return 'Its text has not changed since.';
  if (rest.length > 0) return `${countOf(rest.length + 1, 'file')} have changed or gone since, so lines may not match.`;
  const name = basename(first.path);
  return first.since === 'missing' ? `${name} is not here.` : `${name} has changed since, so lines may not match.`;
}

/** Follows the edits. A handle that is lost is replaced, so its faults need no word here. */
function useSources(handle: number | undefined): readonly RecordedSource[] | undefined {
  const [snapshot, setSnapshot] = useState<Snapshot>();
  const [sources, setSources] = useState<readonly RecordedSource[]>();
  const documents = useWorkspace((workspace) => workspace.documents);
  useEffect(() => {
    if (handle !== undefined)
      recordingsApi()
        .recordedSources(handle)
        .then(setSnapshot, () => undefined);
  }, [handle]);
  useEffect(() => {
    const timer = setTimeout(() => void (snapshot && compareSources(snapshot).then(setSources)), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- Each edit makes new documents, and calls for a new look.
  }, [snapshot, documents]);
  return sources;
}
