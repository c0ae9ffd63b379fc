/** Finds a plan for one target. It changes nothing: what comes of the plan is up to the simulation. */
import type { Meter } from '../../executive/meter.ts';
import { effectOf, HORIZON_FRAMES } from '../../settings/countermeasures.ts';
import { WORK_COSTS } from '../../settings/work-costs.ts';
import type { Claim } from '../../terms/claim.ts';
import { agrees } from '../../terms/evidence.ts';
import type { Belief } from '../belief.ts';
import type { Reasoner } from '../reasoner.ts';
import { targetKey } from '../target-key.ts';
import { findAim, isReached, nearestStep, type Aim } from './aiming.ts';
import { Budget } from './budget.ts';
import { DeadEnds } from './dead-ends.ts';
import { Moves } from './moves.ts';
import { Objective, type Constraints } from './objective.ts';
import { Projection, type Step, type Turn } from './projection.ts';
import { Regression, type Means } from './regression.ts';
import { Search, type SearchTask } from './search.ts';
import type { Situation } from './situation.ts';
import { combinedTurns, fullestTurn } from './turns.ts';

/** What was considered, and the plan in `search.best`. */
export interface Deliberation {
  readonly regression: Regression;
  readonly search: Search;
  /** For each strong requirement that ruled out a move, one of its entries. */
  readonly blocks: readonly Belief[];
  /** Those among them that ruled out a first command. */
  readonly firstBlocks: readonly Belief[];
  /** The target is to avoid something that is not going to happen. */
  readonly isNeedless: boolean;
}

type Approach = Pick<SearchTask, 'budget' | 'tieBreak' | 'branches' | 'turnsIn'>;

/** The backward phase pauses for a search after this many goals, and then after `QUOTA_GROWTH` times as many. */
const FIRST_QUOTA = 1000;
const QUOTA_GROWTH = 4;
const WAITING: Turn = [];

/** If the most direct plan has more than `mostTurns`, the shortest is taken instead. */
export function deliberate(
  reasoner: Reasoner,
  target: Claim,
  constraints: Constraints,
  mostTurns: number,
): Deliberation {
  const { meter, levels, settings } = reasoner.executive;
  const isShortened = levels.horizon > 0;
  meter.spend(WORK_COSTS.simulation);
  const regression = new Regression(reasoner, target);
  const budget = new Budget(meter);
  for (let quota = Math.ceil(FIRST_QUOTA * effectOf('horizon', levels)); ; quota *= QUOTA_GROWTH) {
    extend(regression, quota, meter);
    const aimed = settings.aiming ? takeAim(reasoner, target, constraints, regression, quota) : undefined;
    if (aimed) return aimed;
    const planner = new Planner(reasoner, target, constraints, regression);
    const search = planner.inSequence(budget, 'most-direct');
    if (search.best) {
      const isTooLong = search.best.situations.length > mostTurns;
      const shortest = isTooLong ? planner.inSequence(new Budget(meter), 'shortest') : undefined;
      return planner.conclude(shortest?.best ? shortest : search);
    }
    if (isShortened) return planner.conclude(search);
    if (regression.isComplete || regression.isExhausted || budget.isExhausted) {
      return planner.conclude(planner.inHaste() ?? search);
    }
  }
}

/** @returns the deliberation, if there is something to aim at, unless it has no plan and other means are left to try */
function takeAim(
  reasoner: Reasoner,
  target: Claim,
  constraints: Constraints,
  regression: Regression,
  quota: number,
): Deliberation | undefined {
  const { meter } = reasoner.executive;
  const budget = new Budget(meter);
  const aim = findAim(reasoner, regression, budget);
  if (aim === undefined) return undefined;
  const hasOtherMeans = regression.means.length > 0 || !regression.isComplete;
  const targets = isReached(aim, aim.projection.present) ? [] : aim.targets;
  for (const each of targets) regression.aimAt(each, aim.model, aim.goal);
  extend(regression, quota, meter);
  const planner = new Planner(reasoner, target, constraints, regression, aim.projection);
  const search = planner.toward(aim, budget);
  return search.best || !hasOtherMeans ? planner.conclude(search) : undefined;
}

/** Each new goal is put down to the state or model that raised it. */
function extend(regression: Regression, quota: number, meter: Meter): void {
  const known = regression.goals.length;
  regression.extend(quota);
  for (let i = known; i < regression.goals.length; i++) {
    meter.enter?.({ activity: 'simulating', subject: regression.goals[i]?.origin?.by.object });
    meter.spend(WORK_COSTS.subgoal);
    meter.leave?.();
  }
}

/** Searches with the means that the backward phase has found so far. */
class Planner {
  /** Some situation allowed more than one command. */
  private hadChoice: boolean;
  private readonly moves: Moves;
  private readonly objective: Objective;
  private readonly isNeedless: boolean;
  private readonly firstSteps: readonly Step[];
  private readonly firstBlocks: readonly Belief[];
  private missing: ReadonlySet<string> | undefined;

  constructor(
    private readonly reasoner: Reasoner,
    target: Claim,
    constraints: Constraints,
    private readonly regression: Regression,
    private readonly projection: Projection = new Projection(reasoner, regression.subjects.values()),
  ) {
    this.moves = new Moves(reasoner, this.usefulMeans(target));
    this.objective = new Objective(target, constraints, this.projection, reasoner.tolerance);
    const { present } = this.projection;
    this.isNeedless = target.negated && this.objective.isSafe(present, new Budget(reasoner.executive.meter));
    const steps = this.isNeedless ? [] : this.projection.tryOut(this.moves.first(), present);
    this.firstSteps = steps.filter((step) => !this.isUnderWay(step));
    this.firstBlocks = [...this.moves.blocks.values()];
    this.hadChoice = this.firstSteps.length > 1;
  }

  /** One command a frame. */
  inSequence(budget: Budget, tieBreak: SearchTask['tieBreak']): Search {
    const turnsIn = (situation: Situation): Turn[] => singleTurns(this.stepsIn(situation, budget), situation);
    return this.search({ budget, tieBreak, branches: this.singleBranches(), turnsIn });
  }

  /** In each frame the command that comes nearest to the aim, or none. There is one line to follow, and no choice. */
  toward(aim: Aim, budget: Budget): Search {
    const { present } = this.projection;
    const turnsIn = (situation: Situation): Turn[] => {
      const steps = (): readonly Step[] => (situation === present ? this.firstSteps : this.stepsIn(situation, budget));
      const step = isReached(aim, situation) ? undefined : nearestStep(steps(), aim, situation);
      return step ? [[step]] : singleTurns([], situation);
    };
    return this.search({ budget, tieBreak: 'most-direct', branches: turnsIn(present), turnsIn });
  }

  /** Several commands a frame, for a deadline that leaves no other way. The first frame gets as few as will do. */
  inHaste(): Search | undefined {
    if (!this.hadChoice) return undefined;
    const { tolerance } = this.reasoner;
    const budget = new Budget(this.reasoner.executive.meter);
    const turnsIn = (situation: Situation): Turn[] => {
      const steps = this.stepsIn(situation, budget);
      const fullest = fullestTurn(steps, tolerance);
      return [...(fullest.length > 1 ? [fullest] : []), ...singleTurns(steps, situation)];
    };
    for (const branches of [this.singleBranches(), combinedTurns(this.firstSteps, tolerance)]) {
      const search = this.search({ budget, tieBreak: 'most-direct', branches, turnsIn });
      if (search.best) return search;
    }
    return undefined;
  }

  conclude(search: Search): Deliberation {
    const { regression, firstBlocks, isNeedless } = this;
    return { regression, search, blocks: [...this.moves.blocks.values()], firstBlocks, isNeedless };
  }

  private search({ budget, tieBreak, branches, turnsIn }: Approach): Search {
    const { objective, projection } = this;
    const { levels } = this.reasoner.executive;
    return new Search({
      budget,
      tieBreak,
      branches,
      turnsIn,
      depth: levels.horizon > 0 ? HORIZON_FRAMES * effectOf('horizon', levels) : Infinity,
      objective,
      projection,
      progressIn: (situation) => this.progressIn(situation),
      deadEnds: this.reasoner.executive.reporter.trace && new DeadEnds(this.moves),
    });
  }

  /** What holds already, and is only wanted for later, is not worth undoing in order to bring it about again. */
  private usefulMeans(target: Claim): Means[] {
    const { knowledge, tolerance } = this.reasoner;
    const holds =
      !target.negated && knowledge.about(target.payload, 'real').some((fact) => agrees(fact, target, tolerance));
    const means = this.regression.means.filter(({ goal }) => !holds || goal.tier === 'missing');
    return means.length > 1 ? means.sort(byDirectness) : means;
  }

  /** A command whose effects are slow to come is not given again in the meantime. */
  private isUnderWay({ effects }: Step): boolean {
    const { pending } = this.projection.present;
    return effects.every((effect) =>
      pending.some((other) => other.afterUs <= effect.afterUs && agrees(other, effect, this.reasoner.tolerance)),
    );
  }

  /** Waiting for what is under way ranks below getting on with what is missing, and above any detour. */
  private singleBranches(): Turn[] {
    const turns: Turn[] = this.firstSteps.map((step) => [step]);
    if (this.isNeedless || this.projection.present.pending.length === 0) return turns;
    const lastDirect = this.firstSteps.findLastIndex(({ move }) => move.means.goal.tier === 'missing');
    return turns.toSpliced(lastDirect + 1, 0, WAITING);
  }

  private stepsIn(situation: Situation, budget: Budget): Step[] {
    const steps = this.projection.tryOut(this.moves.next(situation, budget), situation);
    this.hadChoice ||= steps.length > 1;
    return steps;
  }

  private progressIn(situation: Situation): number {
    this.missing ??= new Set(
      this.regression.goals.filter(({ tier }) => tier === 'missing').map(({ target }) => targetKey(target)),
    );
    return situation.countMade(this.missing);
  }
}

function singleTurns(steps: readonly Step[], { pending }: Situation): Turn[] {
  const turns = steps.map((step) => [step]);
  return pending.length > 0 ? [...turns, WAITING] : turns;
}

/** What is missing before what is spare, then the fewest backward steps, then the model defined first. */
function byDirectness(a: Means, b: Means): number {
  const spareness = Number(a.goal.tier === 'spare') - Number(b.goal.tier === 'spare');
  return spareness || a.goal.depth - b.goal.depth || a.model.order - b.model.order;
}
