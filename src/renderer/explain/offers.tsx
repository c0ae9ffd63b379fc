/** What the panel shows while nothing is asked. */
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Askable } from '../../engine/run/recording/explain/askable.ts';
import type { Step } from '../../engine/run/why/explanation.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { Shortcut } from '../commands/shortcut.tsx';
import { Empty } from '../shell/empty.tsx';
import { explain, type Question } from './question.ts';
import { StepIcon } from './step-row.tsx';

const FIRST_FAILURE: Question = { kind: 'why-not' };

export function Invitation(): ReactNode {
  const start = (
    <button type="button" className="button primary" onClick={() => explain(FIRST_FAILURE)}>
      <Play /> Run, and explain the first failure
    </button>
  );
  return (
    <Empty actions={start}>
      <HowToAsk /> The Masterplan is run first.
    </Empty>
  );
}

function HowToAsk(): ReactNode {
  return (
    <>
      Ask why a drive, state, model, program or command acted, or why not. Type its name above, or select it and press{' '}
      <Shortcut command="why" /> or <Shortcut command="whyNot" />.
    </>
  );
}

export function Offers({ askable: { failure, happenings, hasLearned } }: { askable: Askable }): ReactNode {
  return (
    <section className="offers" aria-label="What to ask">
      {failure && (
        <div className="cause">
          <h3>The first failure, at {timeWords(failure.atUs ?? 0)}</h3>
          <p className="finding">{failure.sentence}</p>
          <div className="remedies">
            <button type="button" className="button primary" onClick={() => explain(FIRST_FAILURE)}>
              Explain this failure
            </button>
          </div>
        </div>
      )}
      {happenings.length > 0 && (
        <div>
          <h3>Why did this happen?</h3>
          {happenings.map((step) => (
            <Happening key={step.key} step={step} />
          ))}
        </div>
      )}
      <div className="remedies">
        {!failure && <Offer question={FIRST_FAILURE}>Was anything kept from acting?</Offer>}
        {!hasLearned && <Offer question={{ kind: 'not-learned' }}>Why was nothing learned?</Offer>}
      </div>
      <p className="hint">
        <HowToAsk />
      </p>
    </section>
  );
}

function Happening({ step }: { step: Step }): ReactNode {
  const { subject, sentence, atUs = 0 } = step;
  return (
    <button
      type="button"
      className="happening"
      onClick={() => 'seq' in subject && explain({ kind: 'why', ...subject })}
    >
      <StepIcon step={step} /> <span>{sentence}</span> <small>{timeWords(atUs)}</small>
    </button>
  );
}

function Offer({ question, children }: { question: Question; children: ReactNode }): ReactNode {
  return (
    <button type="button" className="button outlined" onClick={() => explain(question)}>
      {children}
    </button>
  );
}
