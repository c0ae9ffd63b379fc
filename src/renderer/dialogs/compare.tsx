import { basename } from 'pathe';
import type { ReactNode } from 'react';
import { useCallback } from 'react';
import type { TextFile } from '../../protocol/contract.ts';
import { host } from '../connection/host.ts';
import type { TextModel } from '../editor/monaco.ts';
import { reread } from '../workspace/disk.ts';
import { save } from '../workspace/documents.ts';
import type { Document } from '../workspace/workspace.ts';
import { showDifferences } from './diff-editor.ts';
import { Question } from './question.tsx';
import { useAnswer } from './use-answer.ts';

const readFile = (path: string): Promise<TextFile | null> => host().readFile(path);

/** The file on disk beside the document itself, so that whatever is merged here is on its undo stack. */
export function Compare({ document: { model, path } }: { document: Document }): ReactNode {
  const theirs = useAnswer(readFile, path);
  const answers = {
    // Only the version that was on show is replaced: a later one is asked about again.
    'Save mine': () => save(model, { replacing: theirs?.version }),
    'Take theirs': () => reread(model, true),
  };
  return (
    <Question title={`Compare ${basename(path)}`} className="compare" answers={answers} refusal="Close">
      <div className="sides">
        <p>Theirs, on disk</p>
        <p>Mine. Edit it here, or click an arrow to take their lines</p>
      </div>
      {theirs !== undefined && <Differences before={theirs?.text ?? ''} modified={model} />}
    </Question>
  );
}

function Differences({ before, modified }: { before: string; modified: TextModel }): ReactNode {
  const attach = useCallback((place: HTMLDivElement) => showDifferences(place, before, modified), [before, modified]);
  return <div ref={attach} className="differences" />;
}
