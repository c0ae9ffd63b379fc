/** Why something did not happen: the cause and the way to its line first, then the chain that leads there. */
import { ArrowRight, CircleCheck, CircleX, Info, Wrench } from 'lucide-react';
import { use, useEffect, type ReactNode } from 'react';
import type { Location } from '../../engine/language/diagnostic.ts';
import type { WhyNotReply } from '../../engine/run/recording/explain/explain.ts';
import type { Cause, Link } from '../../engine/run/why-not/answer.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { diagnosticsOf, useAnalysis } from '../analysis/analysis.ts';
import { mend } from '../editor/language/actions.ts';
import { placeName } from '../editor/place-link.tsx';
import { countOf } from '../shell/words.ts';
import { currentPath, isBundled } from '../workspace/workspace.ts';
import { clearMark, goToChange, shortPlace, SourceLink, TextThatRan, TimeLink, usePlaceNow } from './places.tsx';
import { explain, type Question } from './question.ts';

const VERDICTS = {
  explained: <CircleX className="error" />,
  happened: <CircleCheck className="success" />,
  'nothing-failed': <Info className="muted" />,
  'unknown-name': <Info className="muted" />,
} as const;

export function WhyNotView({ reply, question }: { reply: WhyNotReply; question: Question }): ReactNode {
  const { answer, absence, differsAtUs, isPastEnd } = reply;
  const { verdict, summary, atUs, chain, cause, alternatives } = answer;
  const isJustAsked = question.kind === 'why' && 'atUs' in question && question.atUs === atUs;
  const name = 'name' in question && !isJustAsked ? question.name : undefined;
  useEffect(() => clearMark, []);
  return (
    <section className="why-not" aria-label="Answer" data-verdict={verdict}>
      {differsAtUs !== null && (
        <p className="banner" role="alert">
          This answer comes from a replay, which no longer matches the recording from {timeWords(differsAtUs)} on. Run
          the Masterplan again for one that does.
        </p>
      )}
      {isPastEnd && <p className="banner">The recording ends before this. A replay went on to the end of its frame.</p>}
      <div className="verdict">
        {VERDICTS[verdict]}
        <h2>
          {absence} {summary}
        </h2>
        {!cause && <TimeLink atUs={atUs} />}
      </div>
      {verdict === 'happened' && name !== undefined && !isPastEnd && (
        <button type="button" className="button outlined" onClick={() => explain({ kind: 'why', name, atUs })}>
          Show why it did
        </button>
      )}
      {verdict === 'nothing-failed' && <p className="hint">Ask about a name, another time or a longer run.</p>}
      {cause && <CauseCard cause={cause} atUs={atUs} />}
      {cause && chain.length > 0 && (
        <div>
          <h3>How it came to that</h3>
          <Links className="chain" links={[...chain, cause]} />
        </div>
      )}
      {alternatives.length > 0 && (
        <details className="alternatives">
          <summary>{countOf(alternatives.length, 'other path')}</summary>
          <Links className="related" links={alternatives} />
        </details>
      )}
    </section>
  );
}

function CauseCard({ cause, atUs }: { cause: Cause; atUs: number }): ReactNode {
  const { text, location, nearestMiss, related, nextStep } = cause;
  return (
    <section className="cause" aria-label="Cause">
      <div className="heading">
        <h3>The first condition that failed</h3>
        <TimeLink atUs={atUs} />
      </div>
      <p className="finding">{text}</p>
      {nearestMiss !== undefined && (
        <p>
          <b>Nearest miss</b> {nearestMiss}
        </p>
      )}
      <p>
        <b>Next step</b> {nextStep}
      </p>
      {location && <Remedies place={location} />}
      {related.length > 0 && <Links className="related" lead="See" links={related} />}
    </section>
  );
}

function Remedies({ place }: { place: Location }): ReactNode {
  const [ran, now] = [use(TextThatRan), usePlaceNow(place)];
  const problem = useAnalysis(diagnosticsOf).find(
    ({ fix, file, line, endLine }) =>
      fix !== undefined && currentPath(file) === currentPath(now.file) && line <= now.line && now.line <= endLine,
  );
  return (
    <div className="remedies">
      <button
        type="button"
        className="button primary"
        title={placeName(now)}
        onClick={() => void goToChange(ran, place)}
      >
        <ArrowRight /> {isBundled(place.file) ? 'Show the line' : 'Go to the line to change'}
      </button>
      <small>{shortPlace(now)}</small>
      {problem && (
        <button type="button" className="button outlined" title={problem.message} onClick={() => void mend(problem)}>
          <Wrench /> {problem.fix}
        </button>
      )}
    </div>
  );
}

function Links({ links, className, lead }: { links: readonly Link[]; className: string; lead?: string }): ReactNode {
  return (
    <ul className={className}>
      {links.map(({ text, location }, index) => (
        <li key={index}>
          {lead} {text} {location && <SourceLink place={location} />}
        </li>
      ))}
    </ul>
  );
}
