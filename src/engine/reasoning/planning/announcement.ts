/**
 * Tells the trace and the programs what a simulation considered: its goals, and the best plan of each branch.
 * An object that nobody could see is not built.
 */
import { factData } from '../../executive/reporter.ts';
import type { Claim } from '../../terms/claim.ts';
import type { Value } from '../../terms/value.ts';
import type { FactData } from '../../trace/event.ts';
import { idsOf, type Belief } from '../belief.ts';
import type { Goal } from '../goal.ts';
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import type { Deliberation } from './planner.ts';
import type { Step } from './projection.ts';
import type { Subgoal } from './regression.ts';
import type { Plan } from './search.ts';

export class Announcement {
  private readonly goals = new Map<Subgoal, Goal>();
  private readonly beliefs = new Set<Belief>();

  constructor(
    private readonly reasoner: Reasoner,
    private readonly root: Goal,
    /** Marks the objects as simulated. */
    private readonly sim: Value,
  ) {}

  /** `model` is the top-level model, if a drive is behind the goal. */
  tell({ regression, search, blocks, isNeedless }: Deliberation, model: Model | undefined): void {
    const { publisher, executive } = this.reasoner;
    if (!publisher.hasAudience) return;
    for (const goal of regression.goals) {
      if (goal.tier === 'missing' && this.isGoalSeen(goal.target)) this.goalFor(goal);
    }
    for (const block of blocks) this.tellBelief(block);
    for (const [branch, turn] of search.task.branches.entries()) {
      const plan = search.plans.get(branch);
      const opened = turn.map((step) => ({ step, fact: this.tellBranch(step) }));
      if (plan) this.tellPlan(plan);
      if (plan === undefined || plan !== search.best) continue;
      for (const { step, fact } of opened) if (fact) this.tellCommitment(plan, step, fact);
    }
    if (search.best || isNeedless || model === undefined) return;
    const root = this.root.object.id;
    executive.reporter.trace?.({ kind: 'no-plan', root, by: model.object.id, goal: factData(root, this.root.target) });
  }

  /** The simulated goal that stands for a sub-goal. It lasts one frame. */
  goalFor(subgoal: Subgoal): Goal {
    const known = subgoal.origin ? this.goals.get(subgoal) : this.root;
    if (known) return known;
    // The trace needs the whole line of descent, which can be too long for recursion.
    const line = this.reasoner.executive.reporter.trace ? this.untoldAncestorsOf(subgoal) : [];
    for (const ancestor of line) this.tellGoal(ancestor);
    return this.tellGoal(subgoal);
  }

  /** Eldest first. */
  private untoldAncestorsOf({ origin }: Subgoal): Subgoal[] {
    const line: Subgoal[] = [];
    for (let goal = origin?.parent; goal?.origin && !this.goals.has(goal); goal = goal.origin.parent) line.push(goal);
    return line.reverse();
  }

  private tellGoal(subgoal: Subgoal): Goal {
    const { goals, publisher, executive } = this.reasoner;
    const { target, origin } = subgoal;
    const goal = goals.objects.make(target, this.root, this.sim);
    goal.isSimulated = true;
    this.goals.set(subgoal, goal);
    if (origin) {
      const by = origin.by.object.id;
      const from = [(this.goals.get(origin.parent) ?? this.root).object.id];
      const { trace } = executive.reporter;
      trace?.({ kind: 'subgoal', by, from, fact: factData(goal.object.id, target), footing: 'simulated' });
    }
    publisher.inject(goal.object, target.confidence, 1);
    return goal;
  }

  private tellBranch({ move: { means, model, command } }: Step): FactData | undefined {
    const { reporter, objects } = this.reasoner.executive;
    if (reporter.trace === undefined) return undefined;
    const from = [this.goalFor(means.goal).object.id];
    const fact = factData(objects.nextId(), command);
    const root = this.root.object.id;
    reporter.trace({ kind: 'branch-opened', root, by: model.object.id, from, fact, footing: 'simulated' });
    return fact;
  }

  private tellPlan({ situations }: Plan): void {
    for (const { commands, effects } of situations) {
      for (const command of commands) this.tellBelief(command);
      for (const effect of effects) this.tellBelief(effect);
    }
  }

  private tellCommitment({ situations, confidence }: Plan, { move }: Step, branch: FactData): void {
    const steps = idsOf(situations.flatMap(({ commands }) => commands));
    const [root, by] = [this.root.object.id, move.model.object.id];
    this.reasoner.executive.reporter.trace?.({ kind: 'committed', root, by, branch, steps, confidence });
  }

  /** After all that it rests on. What has an object is real, or has been told. */
  private tellBelief(carried: Belief): void {
    const { publisher } = this.reasoner;
    const belief = carried.original ?? carried;
    if (belief.object || this.beliefs.has(belief)) return;
    this.beliefs.add(belief);
    for (const ground of belief.from) this.tellBelief(ground);
    if (!publisher.wouldBeSeen(() => publisher.predictionOf(belief, [this.sim]))) return;
    const object = publisher.announce(belief, { sim: this.sim });
    if (belief.source !== 'required') publisher.inject(object, belief.confidence, 1);
  }

  private isGoalSeen(target: Claim): boolean {
    const { publisher, goals } = this.reasoner;
    return publisher.wouldBeSeen(() => goals.objects.goalOn(target, this.sim));
  }
}
