/** What the Explain panel is asked, and was asked before. Any panel may ask. */
import { isEqual } from 'es-toolkit';
import { create } from 'zustand';
import type { Question } from '../../engine/run/recording/explain/explain.ts';
import { useRecordings } from '../recording/recording.ts';
import { runningRequest } from '../run/run.ts';
import { restart } from '../run/steering.ts';
import { showPanel } from '../shell/layout.ts';
import { useWorkspace } from '../workspace/workspace.ts';

export type { Question };

interface Questions {
  readonly question: Question | null;
  /** Counts the changes of `question`. */
  readonly turn: number;
  /** Both are oldest first. */
  readonly earlier: readonly Question[];
  readonly later: readonly Question[];
  /** The recording that the question was put to. Of any other, the end is awaited. */
  readonly askedOf: string | null;
  /** A run has been started for the question, and has no recording yet. */
  readonly isStarting: boolean;
}

const MOST_EARLIER = 50;
const UNASKED: Questions = { question: null, turn: 0, earlier: [], later: [], askedOf: null, isStarting: false };

export const useQuestion = create<Questions>(() => UNASKED);
export const useDerivationView = create<{ view: 'words' | 'graph' }>(() => ({ view: 'words' }));

/** With no run to ask about, one is started. */
export function explain(question: Question): void {
  const askedOf = useRecordings.getState().current?.path ?? null;
  useQuestion.setState(({ question: last, turn, earlier }) => ({
    question,
    turn: turn + 1,
    earlier: last === null || isEqual(last, question) ? earlier : [...earlier, last].slice(-MOST_EARLIER),
    later: [],
    askedOf,
  }));
  if (askedOf === null && runningRequest() === undefined) void runAndAnswer();
  showPanel('explain');
}

/** The question is answered again once the run has ended. */
export async function runAndAnswer(): Promise<void> {
  if (useQuestion.getState().isStarting) return;
  useQuestion.setState({ isStarting: true });
  await restart().finally(() => useQuestion.setState({ isStarting: false }));
}

/** Back from the first question is the panel's own start. */
export function goBack(): void {
  const { question, turn, earlier, later } = useQuestion.getState();
  if (question === null) return;
  const lists = { earlier: earlier.slice(0, -1), later: [question, ...later] };
  useQuestion.setState({ question: earlier.at(-1) ?? null, turn: turn + 1, ...lists });
}

export function goForward(): void {
  const { question, turn, earlier, later } = useQuestion.getState();
  if (later[0] === undefined) return;
  const lists = { earlier: question ? [...earlier, question] : earlier, later: later.slice(1) };
  useQuestion.setState({ question: later[0], turn: turn + 1, ...lists });
}

/** A name means the same in the next run, but the number of an event does not. */
function outlastsRun(question: Question | null): boolean {
  return question !== null && !('seq' in question);
}

let shownPath: string | undefined;

useRecordings.subscribe(({ current }) => {
  if (current === null || current.path === shownPath) return;
  shownPath = current.path;
  const { question, earlier, later } = useQuestion.getState();
  const kept = [...earlier, ...(question ? [question] : [])].filter(outlastsRun);
  useQuestion.setState({
    ...(outlastsRun(question)
      ? { earlier: kept.slice(0, -1), later: later.filter(outlastsRun) }
      : { question: null, earlier: [], later: [...kept, ...later.filter(outlastsRun)] }),
    isStarting: false,
  });
});

useWorkspace.subscribe(({ folder, copiedFrom }, previous) => {
  // The copy of an example is the same Masterplan under another path.
  if (folder !== previous.folder && (copiedFrom === null || copiedFrom !== previous.folder)) {
    useQuestion.setState(UNASKED);
  }
});
