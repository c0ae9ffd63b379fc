/** Plans for one goal and commits the first turn of the plan. The rest is dropped: the next frame plans afresh. */
import type { Value } from '../../terms/value.ts';
import { SimMode, type Goal } from '../goal.ts';
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { State } from '../state.ts';
import { adopt, goalToAdopt } from './adoption.ts';
import { Announcement } from './announcement.ts';
import { warnOfBudget } from './budget-warning.ts';
import type { Constraints } from './objective.ts';
import { deliberate, type Deliberation } from './planner.ts';
import type { Subgoal } from './regression.ts';
import type { Plan } from './search.ts';

export class Simulation {
  private readonly sim: Value;

  constructor(
    private readonly reasoner: Reasoner,
    private readonly root: Goal,
    /** The top-level model, if a drive is behind the goal. */
    private readonly model: Model | undefined,
    horizonUs: number,
    /** Beyond this length, a short plan is better than a direct one. */
    private readonly mostTurns: number = Infinity,
  ) {
    this.sim = reasoner.goals.objects.makeSim(SimMode.OPTIONAL, horizonUs, root, model);
  }

  /** The plan that would be committed now. Nothing is injected or traced. */
  preview(constraints: Constraints): Plan | undefined {
    return this.asTask(() => this.deliberate(constraints)?.search.best);
  }

  /** @returns the plan, if there was one */
  commit(constraints: Constraints): Plan | undefined {
    return this.asTask(() => this.decide(constraints));
  }

  private asTask(planning: () => Plan | undefined): Plan | undefined {
    const { executive, host } = this.reasoner;
    executive.meter.enter?.({
      activity: 'planning',
      subject: this.model?.object,
      group: host,
      input: this.root.object,
    });
    const plan = planning();
    executive.meter.leave?.();
    return plan;
  }

  private decide(constraints: Constraints): Plan | undefined {
    const { reasoner, root, model } = this;
    const { meter } = reasoner.executive;
    const deliberation = this.deliberate(constraints);
    const announcement = new Announcement(reasoner, root, model, this.sim);
    if (deliberation === undefined) {
      announcement.tellUnplanned();
      return undefined;
    }
    for (const { target } of deliberation.regression.goals) reasoner.tellOfTarget(target, root);
    warnOfBudget(reasoner, deliberation, model);
    meter.forShow(() => announcement.tell(deliberation, constraints));
    const plan = deliberation.search.best;
    for (const { move } of plan?.first ?? []) {
      // Simulated goals last one frame. So does a command that rests on which members of a state hold in this one.
      const parent = restsOnState(move.means.goal) ? meter.forShow(() => announcement.goalFor(move.means.goal)) : root;
      reasoner.goals.raiseCause(move.model, move.command, parent, move.grant);
    }
    const wanted =
      plan || !reasoner.executive.settings.nested_goals ? undefined : goalToAdopt(reasoner, deliberation.regression);
    if (wanted)
      adopt(
        reasoner,
        wanted,
        meter.forShow(() => announcement.goalFor(wanted.subgoal)),
      );
    return plan;
  }

  /** A goal that is already predicted to succeed needs no plan. */
  private deliberate(constraints: Constraints): Deliberation | undefined {
    const { reasoner, root } = this;
    const isPredicted = !root.target.negated && reasoner.knowledge.isPredicted(root.target);
    return root.isValid && !isPredicted ? deliberate(reasoner, root.target, constraints, this.mostTurns) : undefined;
  }
}

function restsOnState(goal: Subgoal): boolean {
  for (let origin = goal.origin?.parent.origin; origin; origin = origin.parent.origin) {
    if (origin.by instanceof State) return true;
  }
  return false;
}
