/** A decision: each way to begin, its plan, and why it won or lost. */
import { Ban, Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Candidate, DecisionAccount, Remark } from '../../engine/run/why/explanation.ts';
import { FATE_WORDS, planFigures } from '../../engine/run/why/wording.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { countOf } from '../shell/words.ts';
import { SourceLink } from './places.tsx';

const FATE_ICONS = { won: Check, lost: X, 'no-plan': Ban } as const;
/** So many stand open. Those without a plan come last. */
const MOST_OPEN = 4;

export function Plans({ decision, isOpen }: { decision: DecisionAccount; isOpen: boolean }): ReactNode {
  const { candidates, more, constraints } = decision;
  if (candidates.length + constraints.length === 0) return null;
  const rest = candidates.slice(MOST_OPEN);
  return (
    <details className="plans" open={isOpen}>
      <summary>{countOf(candidates.length + more, 'way')} to begin, tried in simulation</summary>
      <Cards candidates={candidates.slice(0, MOST_OPEN)} />
      {rest.length > 0 && (
        <details>
          <summary>{countOf(rest.length + more, 'other')}</summary>
          <Cards candidates={rest} />
          {more > 0 && <p>And {countOf(more, 'other first command')}.</p>}
        </details>
      )}
      <Remarks remarks={constraints} />
    </details>
  );
}

function Cards({ candidates }: { candidates: readonly Candidate[] }): ReactNode {
  return (
    <ul className="candidates">
      {candidates.map((candidate, index) => (
        <Card key={index} {...candidate} />
      ))}
    </ul>
  );
}

function Card({ title, fate, location, plan, remarks }: Candidate): ReactNode {
  const Icon = FATE_ICONS[fate];
  return (
    <li className="candidate" data-fate={fate}>
      <p className="heading">
        <span className="fate">
          <Icon /> {FATE_WORDS[fate]}
        </span>{' '}
        <b>{title}</b>
      </p>
      {plan && (
        <>
          <ol>
            {plan.steps.map(({ command, afterUs, actor }, index) => (
              <li key={index} title={`By ${actor.name}`}>
                <span>{command}</span> <small>{timeWords(afterUs)}</small>
              </li>
            ))}
          </ol>
          <p className="figures">
            <span className="bar" style={{ '--share': plan.confidence }} /> {planFigures(plan)}
          </p>
        </>
      )}
      <Remarks remarks={remarks} />
      {location && !remarks.some((remark) => remark.location) && <SourceLink place={location} />}
    </li>
  );
}

function Remarks({ remarks }: { remarks: readonly Remark<string>[] }): ReactNode {
  return remarks.map(({ sentence, location }, index) => (
    <p key={index} className="remark">
      {sentence} {location && <SourceLink place={location} />}
    </p>
  ));
}
