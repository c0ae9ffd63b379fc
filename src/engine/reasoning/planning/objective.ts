/** What a plan must bring about, and what it must leave alone. */
import type { Claim } from '../../terms/claim.ts';
import { agrees, contradicts } from '../../terms/evidence.ts';
import { valuesMatch, type Tolerance } from '../../terms/matching.ts';
import { hasRole, type Value } from '../../terms/value.ts';
import type { Precedence } from '../../trace/decision.ts';
import type { Belief } from '../belief.ts';
import type { Budget } from './budget.ts';
import type { Projection } from './projection.ts';
import type { Situation } from './situation.ts';

export interface Constraints {
  /** No step may contradict these. */
  readonly forbidden: readonly Claim[];
  /** The first step, which would be taken alongside another plan's, may not contradict these. */
  readonly reserved: readonly Claim[];
  /** For the trace: the drive behind each claim that has one. */
  readonly holders?: ReadonlyMap<Claim, Precedence> | undefined;
}

/** An effect of a plan that contradicts a constraint. */
export interface Harm {
  readonly reason: 'forbidden' | 'reserved';
  readonly effect: Belief;
  readonly claim: Claim;
}

/** How many idle frames must pass without the thing to avoid. */
const LONGEST_WATCH = 64;

export class Objective {
  constructor(
    readonly target: Claim,
    private readonly constraints: Constraints,
    private readonly projection: Projection,
    private readonly tolerance: Tolerance,
  ) {
    projection.aimAt(this);
  }

  /** Whether a plan must leave anything about this subject alone. */
  constrains(subject: Value): boolean {
    const { forbidden, reserved } = this.constraints;
    return [...forbidden, ...reserved].some(({ payload }) => valuesMatch(payload, subject, this.tolerance));
  }

  harmIn(situation: Situation): Harm | undefined {
    const isFirst = situation.previous === this.projection.present;
    return this.harmTo('forbidden', situation) ?? (isFirst ? this.harmTo('reserved', situation) : undefined);
  }

  /** How sure it is that the target is met in a situation, or nothing if it is not. */
  confidenceIn(situation: Situation, budget: Budget): number | undefined {
    if (!this.target.negated) return this.confidenceOfChange(situation);
    return situation.afterUs < this.target.beforeUs && this.isSafe(situation, budget) ? 1 : undefined;
  }

  /** The same, for a target that is to be brought about. */
  confidenceOfChange(situation: Situation): number | undefined {
    return this.candidatesIn(situation).find((fact) => this.isMetBy(fact))?.confidence;
  }

  /** Whether the thing to avoid stays away from now on, if nothing more is done. */
  isSafe(start: Situation, budget: Budget): boolean {
    const { target, tolerance } = this;
    let situation = start;
    for (let frame = 0; frame < LONGEST_WATCH && situation.afterUs < target.beforeUs; frame++) {
      const holds = situation.facts(target.payload).some((fact) => contradicts(fact, target, tolerance));
      const isSettled = situation.pending.length === 0;
      if (holds && (isSettled || situation.beforeUs > target.afterUs)) return false;
      if (isSettled) return true;
      situation = this.projection.after(situation, []);
      budget.spend(1);
    }
    return true;
  }

  private harmTo(reason: Harm['reason'], { effects, pending }: Situation): Harm | undefined {
    for (const claim of this.constraints[reason]) {
      // What was going to happen anyway is not the plan's doing.
      const isHarmful = (effect: Belief): boolean =>
        effect.footing === 'simulated' && contradicts(effect, claim, this.tolerance);
      const effect = effects.find(isHarmful) ?? pending.find(isHarmful);
      if (effect) return { reason, effect, claim };
    }
    return undefined;
  }

  /** Instances of states and models are not among a situation's changes. */
  private candidatesIn(situation: Situation): readonly Belief[] {
    const { payload } = this.target;
    if (hasRole(payload, 'icst')) return situation.facts(payload);
    return hasRole(payload, 'imdl') ? situation.firings : situation.changes;
  }

  /** What the plan has brought about counts if it is on time, or if it comes early and nothing undoes it. */
  private isMetBy(change: Belief): boolean {
    const { target } = this;
    return change.footing === 'simulated' && change.afterUs < target.beforeUs && agrees(change, target, this.tolerance);
  }
}
