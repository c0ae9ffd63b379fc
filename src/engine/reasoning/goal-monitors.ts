/** Watches over real goals until a fact, a prediction or the deadline ends them. */
import type { Claim } from '../terms/claim.ts';
import type { Belief } from './belief.ts';
import type { Goal } from './goal.ts';
import type { Model } from './model.ts';
import type { Reasoner } from './reasoner.ts';

export class GoalMonitors {
  /** The goals of programs that a model has served and no fact has settled yet. */
  private readonly served = new Set<Goal>();

  constructor(private readonly reasoner: Reasoner) {}

  /** The targets that the agent is working towards outside any simulation. No plan may make them fail. */
  underWay(): Claim[] {
    return [...this.served].filter(({ isValid }) => isValid).map(({ target }) => target);
  }

  /** Counts a goal among those under way until a fact settles it. */
  protect(goal: Goal): void {
    this.served.add(goal);
    const close = this.reasoner.monitors.open(goal.target, goal.target.beforeUs, {
      hear: ({ footing }) => (footing === 'real' ? close() : undefined),
      timeOut() {},
      isObsolete: () => !goal.isValid,
      onClosed: () => this.served.delete(goal),
    });
  }

  /** A prediction of the target drops the goal: nothing more needs doing. */
  watch(model: Model, goal: Goal): void {
    const { monitors, publisher, executive } = this.reasoner;
    const { target, object: subject } = goal;
    const settle = (success: boolean, evidence: Belief | 'absence' | undefined): void => {
      close();
      if (goal.isValid)
        publisher.settle({ of: 'goal', by: model, subject, target, success, evidence }, model.outputGroups);
    };
    const close = monitors.open(target, target.beforeUs, {
      hear(belief, isFor) {
        if (belief.footing === 'real') settle(isFor, belief);
        else if (isFor) executive.memory.kill(subject);
      },
      timeOut: () => (target.negated ? settle(true, undefined) : settle(false, 'absence')),
      isObsolete: () => !goal.isValid,
    });
  }

  /** Drops the goal if a fact refutes a prediction that the entry rests on. */
  watchGrounds(entry: Belief, goal: Goal, onDropped: () => void): void {
    for (const prediction of predictionsUnder(entry)) this.dropIfRefuted(prediction, goal, onDropped);
  }

  private dropIfRefuted(prediction: Belief, goal: Goal, onDropped: () => void): void {
    const { monitors, executive } = this.reasoner;
    const close = monitors.open(prediction, prediction.beforeUs, {
      hear: (belief, isFor) => {
        if (belief.footing !== 'real') return;
        close();
        if (isFor || !goal.isValid) return;
        executive.memory.kill(goal.object);
        onDropped();
      },
      timeOut() {},
      isObsolete: () => !goal.isValid,
    });
  }
}

/** The predictions of models that an entry rests on. */
function predictionsUnder(belief: Belief): Belief[] {
  if (belief.source === 'predicted') return [belief];
  return belief.from.filter(({ footing }) => footing === 'predicted').flatMap(predictionsUnder);
}
