/** One question about one recording: the wait for the run, the work, and the answer. */
import { Play } from 'lucide-react';
import { memo, useEffect, useState, type ReactNode } from 'react';
import { timeWords } from '../../engine/trace/fact-words.ts';
import type { OpenRecording } from '../../protocol/recordings.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { useRecordings } from '../recording/recording.ts';
import { useRun } from '../run/run.ts';
import { Empty } from '../shell/empty.tsx';
import { TextThatRan } from './places.tsx';
import { explain, goBack, runAndAnswer, useQuestion, type Question } from './question.ts';
import { knownReply, useReply, type Replied } from './use-reply.ts';
import { WhyNotView } from './why-not-view.tsx';
import { WhyView } from './why-view.tsx';

interface Props {
  readonly question: Question;
  readonly handle: number;
}

/** A live run renders the panel many times a second, and none of that concerns an answer. */
export const Inquiry = memo(function Inquiry({ question, handle }: Props): ReactNode {
  const [isAsked, setAsked] = useState(knownReply(question, handle) !== undefined);
  const askedOf = useQuestion((questions) => questions.askedOf);
  const run = useRun(({ status, pause }) => (pause ? 'paused' : status));
  const isReady = useRecordings(({ current }) => {
    if (!current?.open) return false;
    if (!current.open.isLive) return current.open.progress === 1;
    const isWantedNow = run === 'paused' || (run === 'running' && askedOf === current.path);
    return isWantedNow && covers(current.open, question);
  });
  if (isReady && !isAsked) setAsked(true);
  if (isAsked) return <Asked question={question} handle={handle} />;
  const hurry = (
    <button type="button" className="button outlined" onClick={() => setAsked(true)}>
      Answer from the run so far
    </button>
  );
  return <Empty actions={hurry}>The answer comes when the run has ended and is read.</Empty>;
});

/** A recording is a little behind its run. */
function covers({ endSeq, endUs }: OpenRecording, question: Question): boolean {
  return 'seq' in question ? question.seq < endSeq : (question.atUs ?? 0) <= endUs;
}

function Asked({ question, handle }: Props): ReactNode {
  const inquiry = useReply(question, handle);
  if (inquiry.state === 'replied') return <Answered question={question} replied={inquiry} />;
  if (inquiry.state === 'failed') {
    return <Empty actions={<AskAgain question={question} />}>There is no answer: {inquiry.reason}</Empty>;
  }
  const doing = question.kind === 'why' ? 'Looking through the run' : 'Replaying the run';
  return (
    <div className="empty working" role="status">
      <p>{doing}…</p>
      <progress aria-label={doing} value={inquiry.progress ?? undefined} />
      <div className="actions">
        <button type="button" className="button outlined" onClick={goBack}>
          Cancel
        </button>
      </div>
    </div>
  );
}

function Answered({ question, replied }: { question: Question; replied: Replied }): ReactNode {
  const { reply, ran, handle } = replied;
  useEffect(catchFocus, []);
  return (
    <TextThatRan value={ran}>
      <Caveat question={question} replied={replied} />
      {reply.kind === 'why' && <WhyView first={reply.explanation} handle={handle} />}
      {reply.kind === 'why-not' && <WhyNotView reply={reply} question={question} />}
      {reply.kind === 'none' && <Empty>{reply.reason}</Empty>}
    </TextThatRan>
  );
}

/** The button that asked has gone, and has left the keyboard nowhere. */
function catchFocus(): void {
  if (document.activeElement !== document.body) return;
  document.querySelector<HTMLElement>('.explain .answer :is(.primary, .sentence)')?.focus({ preventScroll: true });
}

function Caveat({ question, replied: { reply, ran, endUs } }: { question: Question; replied: Replied }): ReactNode {
  useAnalysis(({ checked }) => checked);
  const hasGrown = useRecordings(({ current }) => (current?.open?.endUs ?? 0) > endUs);
  if (ran.isOutdated) {
    return (
      <div className="banner" role="status">
        <p>The text has changed. This describes the earlier text.</p>
        <RunButton>Run again</RunButton>
      </div>
    );
  }
  if (!hasGrown || reply.kind === 'why') return null;
  return (
    <div className="banner" role="status">
      <p>This covers the run up to {timeWords(endUs)}.</p>
      <AskAgain question={question} />
    </div>
  );
}

export function RunButton({ children }: { children: ReactNode }): ReactNode {
  return (
    <button type="button" className="button outlined" onClick={() => void runAndAnswer()}>
      <Play /> {children}
    </button>
  );
}

function AskAgain({ question }: { question: Question }): ReactNode {
  return (
    <button type="button" className="button outlined" onClick={() => explain({ ...question })}>
      Ask again
    </button>
  );
}
