/**
 * Tells the trace and the programs what a simulation considered: its goals, the best plan of each branch, and what
 * was decided. An object that nobody could see is not built.
 */
import { factData } from '../../executive/reporter.ts';
import type { Claim } from '../../terms/claim.ts';
import type { Value } from '../../terms/value.ts';
import type { FactData } from '../../trace/event.ts';
import type { Belief } from '../belief.ts';
import type { Goal } from '../goal.ts';
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import type { Constraints } from './objective.ts';
import type { Deliberation } from './planner.ts';
import type { Step, Turn } from './projection.ts';
import type { Subgoal } from './regression.ts';
import type { Plan, Search } from './search.ts';
import { planData, verdictOf, type Verdict } from './verdict.ts';

export class Announcement {
  private readonly goals = new Map<Subgoal, Goal>();
  private readonly beliefs = new Set<Belief>();

  constructor(
    private readonly reasoner: Reasoner,
    private readonly root: Goal,
    /** The top-level model, if a drive is behind the goal. */
    private readonly model: Model | undefined,
    /** Marks the objects as simulated. */
    private readonly sim: Value,
  ) {}

  tell(deliberation: Deliberation, constraints: Constraints): void {
    const { regression, search, blocks } = deliberation;
    const { publisher, executive } = this.reasoner;
    if (!publisher.hasAudience) return;
    for (const goal of regression.goals) {
      if (goal.tier === 'missing' && this.isGoalSeen(goal.target)) this.goalFor(goal);
    }
    if (!publisher.couldSeePredictions) return;
    for (const block of blocks) this.tellBelief(block);
    const opened = search.task.branches.map((turn, branch) => this.tellBranch(turn, branch, search));
    if (executive.reporter.trace) this.tellVerdict(verdictOf(deliberation, constraints, opened));
  }

  /** There was nothing to deliberate: the goal has ended, or its target is predicted. */
  tellUnplanned(): void {
    if (this.reasoner.executive.reporter.trace === undefined) return;
    this.tellVerdict({ result: this.root.isValid ? 'predicted' : 'lapsed', branches: [], blocks: [], yieldsTo: [] });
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

  /** @returns its first commands, if there is a trace */
  private tellBranch(turn: Turn, branch: number, { plans, best }: Search): FactData[] {
    const plan = plans.get(branch);
    const opened = turn.map((step) => ({ step, fact: this.tellOpening(step) }));
    if (plan) this.tellPlan(plan);
    for (const { step, fact } of opened) if (fact && plan && plan === best) this.tellCommitment(plan, step, fact);
    return opened.flatMap(({ fact }) => fact ?? []);
  }

  private tellOpening({ move: { means, model, command } }: Step): FactData | undefined {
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

  private tellCommitment(plan: Plan, { move }: Step, branch: FactData): void {
    const { steps, confidence } = planData(plan);
    const [root, by] = [this.root.object.id, move.model.object.id];
    this.reasoner.executive.reporter.trace?.({ kind: 'committed', root, by, branch, steps, confidence });
  }

  private tellVerdict(verdict: Verdict): void {
    const { trace } = this.reasoner.executive.reporter;
    const [root, by] = [this.root.object.id, this.model?.object.id];
    const goal = factData(root, this.root.target);
    if (verdict.result === 'no-plan' && by !== undefined) trace?.({ kind: 'no-plan', root, by, goal });
    trace?.({ kind: 'decided', root, ...(by !== undefined && { by }), goal, ...verdict });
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
