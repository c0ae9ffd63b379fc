import './explain.css';
import { useRef, type ReactNode } from 'react';
import { useRecordings } from '../recording/recording.ts';
import { useQuery } from '../recording/use-query.ts';
import { Empty } from '../shell/empty.tsx';
import { Inquiry, RunButton } from './inquiry.tsx';
import { Invitation, Offers } from './offers.tsx';
import { Picker } from './picker.tsx';
import { useQuestion } from './question.ts';

export function ExplainPanel(): ReactNode {
  const handle = useRecordings(({ current }) => current?.open?.handle);
  const isStarting = useQuestion((questions) => questions.isStarting);
  return (
    <div className="panel explain">
      <Picker />
      {isStarting ? (
        <Empty>Starting the Masterplan…</Empty>
      ) : handle === undefined ? (
        <Unrecorded />
      ) : (
        <Recorded key={handle} handle={handle} />
      )}
    </div>
  );
}

function Unrecorded(): ReactNode {
  const current = useRecordings((recordings) => recordings.current);
  const isAsked = useQuestion(({ question }) => question !== null);
  if (current?.fault === null) return <Empty>Opening the recording…</Empty>;
  if (current === null && !isAsked) return <Invitation />;
  return (
    <Empty actions={<RunButton>Run and answer</RunButton>}>
      {current ? `The recording cannot be read: ${current.fault}` : 'The answer needs a run of the Masterplan.'}
    </Empty>
  );
}

/** `askable` comes only once the panel is in sight, so a hidden panel replays no run. */
function Recorded({ handle }: { handle: number }): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const { question, turn } = useQuestion();
  const { data: askable, fault } = useQuery(body, 'askable', ['']);
  return (
    <div ref={body} className="answer">
      {fault !== null && !askable && (
        <Empty actions={<RunButton>Run again</RunButton>}>There is no answer: {fault}</Empty>
      )}
      {askable && !question && <Offers askable={askable} />}
      {askable && question && <Inquiry key={turn} question={question} handle={handle} />}
    </div>
  );
}
