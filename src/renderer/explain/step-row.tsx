import { lowerFirst } from 'es-toolkit';
import { Code } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Relation, Step } from '../../engine/run/why/explanation.ts';
import { selectAt, useSelection } from '../graph/selection.ts';
import { countOf } from '../shell/words.ts';
import { currentPath } from '../workspace/workspace.ts';
import { goTo, SourceLink, TimeLink } from './places.tsx';
import type { RecordedText } from './recorded-text.ts';
import { lookOf } from './step-look.ts';

export interface StepActions {
  readonly chosen: string | null;
  readonly choose: (step: Step) => void;
  readonly expand: (step: Step) => void;
}

interface Props {
  readonly step: Step;
  readonly relation?: Relation | undefined;
  readonly actions: StepActions;
  readonly children?: ReactNode;
}

const CONJUNCTIONS: Readonly<Record<Relation, string>> = { because: 'because', for: 'since', using: 'after' };

/** Selects who took the step, and has the editor show it. The keyboard stays where it is. */
export function selectActor({ actor, location }: Step, ran: RecordedText | null): void {
  if (location === undefined) return useSelection.setState({ key: actor?.isLearned ? actor.name : null });
  selectAt(currentPath(location.file), (ran?.now(location) ?? location).line);
  void goTo(ran, location, false);
}

export function StepIcon({ step }: { step: Step }): ReactNode {
  const { icon: Icon, style } = lookOf(step);
  return (
    <span className="step-icon" style={style} data-footing={step.footing} title={step.kind}>
      <Icon role="img" aria-label={step.hasFailed ? `failed ${step.kind}` : step.kind} />
    </span>
  );
}

export function Sentence({ step, relation }: Pick<Props, 'step' | 'relation'>): ReactNode {
  // A time stays on one line with its unit.
  const sentence = step.sentence.replaceAll(/(?<=\d) (?=m?s\b)/g, '\u00A0');
  if (relation === undefined) return sentence;
  // The author's names keep their case.
  return (
    <>
      <i>{CONJUNCTIONS[relation]}</i> {sentence.replace(/^(The|This|A|For|Nothing) /, lowerFirst)}
    </>
  );
}

export function StepRow({ step, relation, actions, children }: Props): ReactNode {
  const { key, atUs, location, replicode, footing, actor, more } = step;
  const [isRaw, setRaw] = useState(false);
  return (
    <div className="step" data-kind={step.kind} data-chosen={actions.chosen === key || undefined}>
      <StepIcon step={step} />
      <div>
        <button type="button" className="sentence" onClick={() => actions.choose(step)}>
          <Sentence step={step} relation={relation} />
        </button>
        <div className="details">
          {atUs !== undefined && <TimeLink atUs={atUs} />}
          {location && <SourceLink place={location} />}
          {footing === 'simulated' && <span className="tag simulated">simulated</span>}
          {actor?.isLearned && <span className="tag">learned</span>}
          {replicode !== undefined && (
            <button
              type="button"
              title="Replicode"
              aria-label="Replicode"
              aria-expanded={isRaw}
              onClick={() => setRaw(!isRaw)}
            >
              <Code />
            </button>
          )}
          {more > 0 && (
            <button type="button" className="more" onClick={() => actions.expand(step)}>
              {countOf(more, 'more cause')}
            </button>
          )}
        </div>
        {isRaw && <code>{replicode}</code>}
        {children}
      </div>
    </div>
  );
}
