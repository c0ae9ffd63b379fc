/** A derivation in words. A line of single causes stays at one depth, so that it fits a narrow panel. */
import { takeWhile } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import type { Story } from '../../engine/run/why/story.ts';
import { countOf } from '../shell/words.ts';
import { Plans } from './plans.tsx';
import { Sentence, StepIcon, StepRow, type StepActions } from './step-row.tsx';

interface Props {
  readonly story: Story;
  readonly actions: StepActions;
  /** Only the decision nearest to the subject stands open. */
  readonly isAfterDecision?: boolean;
}

/** A longer run of simulated steps is folded. */
const MOST_SIMULATED = 3;

export function Thread({ story, actions, isAfterDecision = false }: Props): ReactNode {
  const [isUnfolded, setUnfolded] = useState(false);
  const line = lineFrom(story);
  const hidden = isUnfolded ? [] : simulatedMiddleOf(line);
  const decided = line.find(({ step }) => step.decision);
  const forks = line.at(-1)?.causes ?? [];
  return (
    <ol className="thread">
      {line.map((each) => (
        <li key={each.step.key} hidden={hidden.indexOf(each) > 0}>
          {each === hidden[0] ? (
            <button type="button" className="folded" onClick={() => setUnfolded(true)}>
              {countOf(hidden.length, 'more simulated step')}
            </button>
          ) : (
            <Told story={each} actions={actions} isAfterDecision={isAfterDecision || each !== decided} />
          )}
        </li>
      ))}
      {forks.map((fork) => (
        <li key={fork.step.key} className="fork">
          <Thread story={fork} actions={actions} isAfterDecision={isAfterDecision || decided !== undefined} />
        </li>
      ))}
    </ol>
  );
}

function Told({ story: { step, relation, isMention }, actions, isAfterDecision }: Props): ReactNode {
  if (isMention) {
    return (
      <div className="step mention">
        <StepIcon step={step} />
        <button type="button" className="sentence" onClick={() => actions.choose(step)}>
          <Sentence step={step} relation={relation} /> {step.causes.length > 0 && '(told elsewhere)'}
        </button>
      </div>
    );
  }
  return (
    <StepRow step={step} relation={relation} actions={actions}>
      {step.decision && <Plans decision={step.decision} isOpen={!isAfterDecision} />}
    </StepRow>
  );
}

/** Up to the first step that has several causes, or none. */
function lineFrom(story: Story): Story[] {
  const line = [story];
  for (const { causes } of line) if (causes.length === 1) line.push(...causes);
  return line;
}

/** Without the first and the last of the run, which say where it leads from and to. */
function simulatedMiddleOf(line: readonly Story[]): Story[] {
  const isSimulated = ({ step }: Story): boolean => step.footing === 'simulated';
  const run = takeWhile(line.slice(Math.max(0, line.findIndex(isSimulated))), isSimulated);
  return run.length > MOST_SIMULATED ? run.slice(1, -1) : [];
}
