import { basename } from 'pathe';
import { useCallback, useState, type ReactNode } from 'react';
import type { RecordingInfo } from '../../protocol/recordings.ts';
import { showDialog } from '../dialogs/dialogs.ts';
import { showDifferences } from '../dialogs/diff-editor.ts';
import { Question } from '../dialogs/question.tsx';
import { useAnswer } from '../dialogs/use-answer.ts';
import { attempt } from '../shell/notices.ts';
import { load } from '../workspace/documents.ts';
import { shortPath } from '../workspace/workspace.ts';
import { compareSources, type RecordedSource } from './recorded-sources.ts';
import { recordingsApi, withRecording } from './recording.ts';
import { nameOf } from './run-words.ts';

export async function showSources(run: RecordingInfo): Promise<void> {
  const reading = withRecording(run.path, (handle) => recordingsApi().recordedSources(handle)).then(compareSources);
  const sources = await attempt('Cannot read the sources', reading);
  if (sources) showDialog(<Sources run={run} sources={sources} />);
}

function Sources({ run, sources }: { run: RecordingInfo; sources: readonly RecordedSource[] }): ReactNode {
  const [chosen, choose] = useState(0);
  const source = sources[chosen];
  return (
    <Question title={`The sources of ${nameOf(run)}`} className="compare recorded-sources" answers={{}} refusal="Close">
      <div className="sides">
        <label>
          As it ran
          <select value={chosen} onChange={({ target }) => choose(Number(target.value))}>
            {sources.map(({ path, since }, index) => (
              <option key={path} value={index}>{`${shortPath(path)} (${since})`}</option>
            ))}
          </select>
        </label>
        {source?.since === 'changed' && <p>Now. Edit it here, or click an arrow to take back the old lines</p>}
      </div>
      {source?.since === 'changed' ? (
        <Differences key={source.path} source={source} />
      ) : (
        <pre className="differences" role="document" aria-label={basename(source?.path ?? '')} tabIndex={0}>
          {source?.text}
        </pre>
      )}
    </Question>
  );
}

function Differences({ source: { path, text } }: { source: RecordedSource }): ReactNode {
  const model = useAnswer(load, path);
  const attach = useCallback((place: HTMLDivElement) => model && showDifferences(place, text, model), [text, model]);
  return <div ref={attach} className="differences" />;
}
