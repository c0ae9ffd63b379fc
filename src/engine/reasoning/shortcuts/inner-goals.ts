/**
 * The goals that the members of a generator raise for each other. Nearly all are dropped because their targets get
 * predicted, so one gets a monitor only when a fact bears on it or a deadline is at hand.
 */
import type { Claim } from '../../terms/claim.ts';
import { evidenceOn } from '../../terms/evidence.ts';
import type { Belief } from '../belief.ts';
import type { Goal } from '../goal.ts';
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { Shell } from './shell.ts';

/** A goal with a far deadline is not held for longer than this, since only a monitor notices that it has lapsed. */
const LONGEST_HOLD_FRAMES = 32;

export class InnerGoals {
  /** By the model that raised them. */
  private readonly held = new Map<Model, Set<Goal>>();
  private untimed: [Model, Goal][] = [];

  constructor(private readonly reasoner: Reasoner) {}

  hold(model: Model, goal: Goal): void {
    this.held.set(model, (this.held.get(model) ?? new Set()).add(goal));
    this.untimed.push([model, goal]);
  }

  /** One timer serves all that were raised together. It is a moment early, so that theirs are set in time. */
  setTimer(): void {
    const { untimed } = this;
    if (untimed.length === 0) return;
    this.untimed = [];
    const { scheduler } = this.reasoner.executive;
    const latestUs = scheduler.nowUs + LONGEST_HOLD_FRAMES * scheduler.frameUs;
    const dueUs = untimed.reduce((us, [, { target }]) => Math.min(us, target.beforeUs - 1), latestUs);
    scheduler.schedule(dueUs, () => {
      for (const [model, goal] of untimed) this.release(model, goal);
    });
  }

  hear(model: Model, belief: Belief): void {
    const goals = this.held.get(model);
    if (goals === undefined || !belief.isValid) return;
    for (const goal of goals) {
      const evidence = evidenceOn(goal.target, belief, this.reasoner.tolerance);
      if (evidence === undefined || (belief.footing !== 'real' && evidence === 'against')) continue;
      if (belief.footing !== 'real') this.reasoner.executive.memory.kill(goal.object);
      this.release(model, goal);
    }
  }

  /** A goal that ends no later than the one raised for it must be watched first: its failure takes that one along. */
  releaseBefore(goal: Goal, { beforeUs }: Claim): void {
    if (goal.causeOf && goal.target.beforeUs <= beforeUs) this.release(goal.causeOf, goal);
  }

  releaseAll(): void {
    for (const [model, goals] of this.held) for (const goal of goals) this.release(model, goal);
  }

  private release(model: Model, goal: Goal): void {
    const goals = this.held.get(model);
    if (goals?.delete(goal) !== true) return;
    if (goals.size === 0) this.held.delete(model);
    if (!goal.isValid) return;
    Shell.open(goal.object);
    this.reasoner.goals.monitors.watch(model, goal);
  }
}
