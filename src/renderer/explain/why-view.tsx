/** Why something happened. A wide panel shows the words and the graph side by side. */
import './why.css';
import { use, useMemo, useState, type ReactNode } from 'react';
import type { Explanation, Step } from '../../engine/run/why/explanation.ts';
import { extended, storyOf } from '../../engine/run/why/story.ts';
import { ask } from '../recording/asker.ts';
import { Choices } from '../shell/choices.tsx';
import { attempt } from '../shell/notices.ts';
import { countOf } from '../shell/words.ts';
import { DerivationGraph } from './derivation-graph.tsx';
import { TextThatRan } from './places.tsx';
import { Plans } from './plans.tsx';
import { useDerivationView } from './question.ts';
import { selectActor, StepRow, type StepActions } from './step-row.tsx';
import { Thread } from './story-view.tsx';

const VIEWS = { words: 'In words', graph: 'As a graph' } as const;

export function WhyView({ first, handle }: { first: Explanation; handle: number }): ReactNode {
  const [explanation, setExplanation] = useState(first);
  const [chosen, setChosen] = useState<string | null>(null);
  const { view } = useDerivationView();
  const ran = use(TextThatRan);
  const story = useMemo(() => storyOf(explanation), [explanation]);
  const expand = async ({ subject }: Step): Promise<void> => {
    const more = await attempt('Cannot look further back', ask({ handle, query: 'why', given: [subject] }));
    if (more) setExplanation((known) => extended(known, more));
  };
  const actions: StepActions = {
    chosen,
    choose(step) {
      setChosen(step.key);
      selectActor(step, ran);
    },
    expand: (step) => void expand(step),
  };
  const shown = explanation.steps.find(({ key }) => key === chosen);
  return (
    <div className="why" data-view={view}>
      <div className="view-choice">
        <Choices
          label="Derivation"
          options={VIEWS}
          value={view}
          onChange={(next) => useDerivationView.setState({ view: next })}
        />
        {countOf(explanation.steps.length, 'step')}
      </div>
      <section className="story" aria-label="Derivation in words">
        {story && <Thread story={story} actions={actions} />}
      </section>
      <div className="derivation">
        <DerivationGraph explanation={explanation} actions={actions} />
      </div>
      {shown && view === 'graph' && (
        <section className="chosen-step" aria-label="Selected step">
          <StepRow key={shown.key} step={shown} actions={actions}>
            {shown.decision && <Plans decision={shown.decision} isOpen />}
          </StepRow>
        </section>
      )}
    </div>
  );
}
