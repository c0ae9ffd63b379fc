import { basename } from 'pathe';
import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import type { TextFile } from '../../protocol/contract.ts';
import { host } from '../connection/host.ts';
import type { TextModel } from '../editor/monaco.ts';
import { monaco } from '../editor/monaco.ts';
import { reread } from '../workspace/disk.ts';
import { save } from '../workspace/documents.ts';
import type { Document } from '../workspace/workspace.ts';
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
        <p>Theirs, on disk. An arrow takes a change over</p>
        <p>Mine. You can edit it here</p>
      </div>
      {theirs !== undefined && <Differences before={theirs?.text ?? ''} modified={model} />}
    </Question>
  );
}

function Differences({ before, modified }: { before: string; modified: TextModel }): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  useEffect(
    () => (place.current === null ? undefined : showDifferences(place.current, before, modified)),
    [before, modified],
  );
  return <div ref={place} className="differences" />;
}

function showDifferences(place: HTMLElement, before: string, modified: TextModel): () => void {
  const original = monaco.editor.createModel(before, modified.getLanguageId());
  const editor = monaco.editor.createDiffEditor(place, {
    automaticLayout: true,
    fontFamily: '"JetBrains Mono Variable", monospace',
    fontSize: 12.5,
    scrollBeyondLastLine: false,
    ignoreTrimWhitespace: false,
    enableSplitViewResizing: false,
    useInlineViewWhenSpaceIsLimited: false,
    renderGutterMenu: false,
    tabFocusMode: true,
    originalAriaLabel: 'On disk',
    modifiedAriaLabel: 'Mine',
  });
  editor.setModel({ original, modified });
  editor.revealFirstDiff();
  return () => {
    editor.setModel(null);
    editor.dispose();
    original.dispose();
  };
}
