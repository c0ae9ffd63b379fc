/** Plans for one goal, tells the trace and the programs what was considered, and commits the first command. */
import { factData } from '../../executive/reporter.ts';
import { RUN_LIMITS } from '../../settings/run-limits.ts';
import { agrees } from '../../terms/evidence.ts';
import { keyOf } from '../../terms/matching.ts';
import type { Value } from '../../terms/value.ts';
import { idsOf, type Belief } from '../belief.ts';
import type { Goal } from '../goal.ts';
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { State } from '../state.ts';
import type { Constraints, Pursuit } from './arbitration.ts';
import { Moves } from './moves.ts';
import { Regression, type Means, type Subgoal } from './regression.ts';
import { Search, type Plan } from './search.ts';

const SIM_OPTIONAL = 1;
const UNCONSTRAINED: Constraints = { forbidden: [], reserved: [] };

function byDirectness({ goal: a, model: m }: Means, { goal: b, model: n }: Means): number {
  return Number(a.isSpare) - Number(b.isSpare) || a.depth - b.depth || m.order - n.order;
}

function restsOnState({ parent }: Subgoal): boolean {
  for (let goal = parent; goal; goal = goal.parent) if (goal.by instanceof State) return true;
  return false;
}

function signatureOf({ situations }: Plan): string {
  return situations.map(({ step }) => (step ? keyOf(step.payload) : '')).join();
}

export class Simulation {
  private latest: { regression: Regression; search: Search; version: number } | undefined;
  private readonly announced = new Map<Subgoal, Goal>();
  private readonly sim: Value;

  constructor(
    private readonly reasoner: Reasoner,
    private readonly root: Goal,
    /** The top-level model, if a drive is behind the goal. */
    private readonly model: Model | undefined,
    horizonUs: number,
    private readonly pursuit: Pursuit | undefined,
  ) {
    this.sim = reasoner.goals.makeSim(SIM_OPTIONAL, horizonUs, root, model);
  }

  /** A goal that is already predicted to succeed needs no plan. */
  plan(constraints: Constraints = UNCONSTRAINED): void {
    const { knowledge } = this.reasoner;
    const { target } = this.root;
    this.latest = undefined;
    if (!this.root.isValid || (!target.negated && knowledge.isPredicted(target))) return;
    const regression = new Regression(this.reasoner, target);
    for (const goal of regression.goals) this.reasoner.tellOfTarget(goal.target, this.root);
    let search = this.search(regression, constraints, false);
    // Meeting a plan again means that the preference for direct commands has led in a circle.
    if (search.plan && this.pursuit?.plansTried.has(signatureOf(search.plan)) === true) {
      search = this.search(regression, constraints, true);
    }
    this.latest = { regression, search, version: knowledge.version };
    if (this.pursuit) this.pursuit.plan = search.plan;
  }

  /**
   * Plans again if anything has been learned of the world since, or if other drives must be respected.
   * Only the first command is committed: the next drive plans afresh.
   * @returns whether there was a plan
   */
  commit(constraints: Constraints): boolean {
    const isConstrained = constraints.forbidden.length + constraints.reserved.length > 0;
    if (isConstrained || this.latest?.version !== this.reasoner.knowledge.version) this.plan(constraints);
    if (this.latest === undefined || !this.root.isValid) return false;
    const { regression, search } = this.latest;
    this.announce(regression, search);
    const { plan } = search;
    if (plan === undefined) return false;
    const { means, model, command, grant } = plan.first;
    if (command.beforeUs <= this.reasoner.nowUs) return false;
    const tried = this.pursuit?.plansTried;
    if (tried && tried.size < RUN_LIMITS.plansRemembered) tried.add(signatureOf(plan));
    // Simulated goals last one frame. So does a command that rests on which members of a state hold in this one.
    const parent = restsOnState(means.goal) ? this.announceGoal(means.goal) : this.root;
    this.reasoner.goals.raiseCause(model, command, parent, grant);
    return true;
  }

  private search(regression: Regression, constraints: Constraints, isHasty: boolean): Search {
    const { knowledge, tolerance } = this.reasoner;
    const { target } = this.root;
    // What holds already, and is only wanted for later, is not worth undoing in order to bring it about again.
    const holds =
      !target.negated && knowledge.about(target.payload, 'real').some((fact) => agrees(fact, target, tolerance));
    const means = regression.means.filter(({ goal }) => !(holds && goal.isSpare)).sort(byDirectness);
    const missing = regression.goals.filter(({ isSpare }) => !isSpare).map((goal) => goal.target);
    const moves = new Moves(this.reasoner, regression, means);
    return new Search(this.reasoner, { target, moves, constraints, missing, isHasty });
  }

  /** Of all that the search tried, only the best plan of each branch is told. */
  private announce(regression: Regression, search: Search): void {
    const { executive, host } = this.reasoner;
    const { trace } = executive.reporter;
    if (search.isCutShort || regression.isCutShort) this.warnOfBudget(regression, search);
    if (!trace && host.programs.size === 0 && !executive.objects.history) return;
    const root = this.root.object.id;
    for (const goal of regression.goals) if (!goal.isSpare) this.announceGoal(goal);
    for (const [branch, { means, model, command }] of search.branches.entries()) {
      const plan = search.plans.get(branch);
      const from = [this.announceGoal(means.goal).object.id];
      const fact = trace && factData(executive.objects.nextId(), command);
      if (fact) trace({ kind: 'branch-opened', root, by: model.object.id, from, fact, footing: 'simulated' });
      for (const { step, effects } of plan?.situations ?? [])
        for (const belief of [step ?? [], effects].flat()) this.announceBelief(belief);
      if (!fact || plan === undefined || plan !== search.plan) continue;
      const steps = idsOf(plan.situations.flatMap(({ step }) => step ?? []));
      trace({ kind: 'committed', root, by: model.object.id, branch: fact, steps, confidence: plan.confidence });
    }
    if (search.plan === undefined && this.model && !(this.root.target.negated && search.branches.length === 0)) {
      trace?.({ kind: 'no-plan', root, by: this.model.object.id, goal: factData(root, this.root.target) });
    }
  }

  private announceGoal(subgoal: Subgoal): Goal {
    const { goals, publisher, executive } = this.reasoner;
    const { target, by, parent } = subgoal;
    const known = parent && by ? this.announced.get(subgoal) : this.root;
    if (known || !parent || !by) return known ?? this.root;
    const from = [this.announceGoal(parent).object.id];
    const goal = goals.make(target, this.root, this.sim);
    goal.isSimulated = true;
    this.announced.set(subgoal, goal);
    const { object } = goal;
    executive.reporter.trace?.({
      kind: 'subgoal',
      by: by.object.id,
      from,
      fact: factData(object.id, target),
      footing: 'simulated',
    });
    publisher.inject(object, target.confidence, 1);
    return goal;
  }

  private announceBelief(belief: Belief): void {
    if (belief.original) return this.announceBelief(belief.original);
    if (belief.object) return;
    for (const ground of belief.from) this.announceBelief(ground);
    const { publisher } = this.reasoner;
    const object = publisher.announce(belief, { sim: this.sim });
    if (belief.source !== 'required') publisher.inject(object, belief.confidence, 1);
  }

  private warnOfBudget(regression: Regression, search: Search): void {
    const effort = new Map(search.effort);
    if (regression.isCutShort)
      for (const { model } of regression.means) effort.set(model, (effort.get(model) ?? 0) + 1);
    const spenders = [...effort].sort((a, b) => b[1] - a[1]).map(([model]) => model.object);
    const names = spenders.slice(0, 3).map(({ name }) => `"${name}"`);
    const [limit, unit] = regression.isCutShort
      ? [RUN_LIMITS.subgoals, 'goals']
      : [RUN_LIMITS.situations, 'situations'];
    const explain = (): string =>
      `Planning for "${this.model?.object.name ?? 'a goal'}" stopped at its budget of ${limit.toLocaleString('en')} ${unit}` +
      `${names.length > 0 ? `, spent mostly on ${names.join(', ')}` : ''}. An earlier deadline or narrower requirements shrink the search.`;
    this.reasoner.executive.reporter.warn(
      'simulation-budget',
      this.model?.object.site ?? spenders[0]?.site ?? 0,
      explain,
    );
  }
}
