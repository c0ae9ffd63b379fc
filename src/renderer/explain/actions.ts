import type { EXPLAIN_COMMANDS } from '../../protocol/explain-commands.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { theEditor } from '../editor/editor.ts';
import { selectAt, useSelection } from '../graph/selection.ts';
import { useCursor } from '../recording/cursor.ts';
import { useRecordings } from '../recording/recording.ts';
import { focusPanel, showPanel } from '../shell/layout.ts';
import { notify } from '../shell/notices.ts';
import { activeDocument, currentPath } from '../workspace/workspace.ts';
import { explain, goBack, goForward, runAndAnswer, useDerivationView, type Question } from './question.ts';

function inPanel(action: () => void): () => void {
  return () => {
    showPanel('explain');
    action();
  };
}

export const EXPLAIN_ACTIONS: Readonly<Record<keyof typeof EXPLAIN_COMMANDS, () => unknown>> = {
  showExplain: () => focusPanel('explain'),
  why: () => askOfSelection('why'),
  whyNot: () => askOfSelection('why-not'),
  explainFailure: () => askOfMasterplan({ kind: 'why-not' }),
  whyNotLearned: () => askOfMasterplan({ kind: 'not-learned', ...soughtTime() }),
  previousQuestion: inPanel(goBack),
  nextQuestion: inPanel(goForward),
  toggleDerivation: inPanel(() =>
    useDerivationView.setState(({ view }) => ({ view: view === 'words' ? 'graph' : 'words' })),
  ),
};

/** For the editor's menu, where the selection may be one that was made elsewhere. */
export function askOfCursor(kind: 'why' | 'why-not'): void {
  selectAt(activeDocument()?.path, theEditor()?.getPosition()?.lineNumber ?? 1);
  askOfSelection(kind);
}

function askOfSelection(kind: 'why' | 'why-not'): void {
  const name = selectedName();
  if (name !== undefined) return askOfMasterplan({ kind, name, ...soughtTime() });
  notify('info', 'Select a drive, state, model, program or command that has a name, or type one in Explain.');
  focusPanel('explain');
}

function selectedName(): string | undefined {
  const { key } = useSelection.getState();
  if (key === null) return labelAtCursor();
  // A key with a space in it is no label.
  if (!key.includes(' ')) return key;
  return useAnalysis.getState().graph?.nodes.find((node) => node.key === key && node.kind === 'command')?.name;
}

/** A drive's entity is no node of the graph. */
function labelAtCursor(): string | undefined {
  const line = theEditor()?.getPosition()?.lineNumber;
  return line === undefined
    ? undefined
    : /^([^\s;:]+):\(/.exec(theEditor()?.getModel()?.getLineContent(line) ?? '')?.[1];
}

/** Until the user seeks, the first time is meant. */
function soughtTime(): { atUs?: number } {
  const { atUs, isFollowing } = useCursor.getState();
  return isFollowing || isOfAnotherMasterplan() ? {} : { atUs };
}

function askOfMasterplan(question: Question): void {
  if (isOfAnotherMasterplan()) void runAndAnswer();
  explain(question);
}

function isOfAnotherMasterplan(): boolean {
  const recorded = useRecordings.getState().current?.open?.about?.seed;
  const edited = useAnalysis.getState().checked?.snapshot?.seed;
  return recorded !== undefined && edited !== undefined && currentPath(recorded) !== currentPath(edited);
}
