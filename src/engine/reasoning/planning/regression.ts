/**
 * The backward phase of a simulation. From the root goal it finds, breadth first, the models that could play a part in
 * a plan and the values that the goal asks of them. Whether they can be put in an order is left to the search.
 *
 * Goals come in two tiers. The first is what is missing now. The second, the spare goals, is what holds now but an
 * earlier step may undo, and what would lift a block.
 */
import { RUN_LIMITS } from '../../settings/run-limits.ts';
import { opposite, type Claim } from '../../terms/claim.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import { subjectOf } from '../../terms/evidence.ts';
import { keyOf } from '../../terms/matching.ts';
import { hasRole, type Value } from '../../terms/value.ts';
import type { FactPattern } from '../fact-pattern.ts';
import { targetKey } from '../goals.ts';
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { checkRequirements } from '../requirements.ts';
import type { Schema } from '../schema.ts';
import type { State } from '../state.ts';

export interface Subgoal {
  readonly target: Claim;
  readonly by: Schema | undefined;
  readonly parent: Subgoal | undefined;
  /** Backward steps from the root. */
  readonly depth: number;
  readonly isSpare: boolean;
  readonly isRequirement: boolean;
}

/** A command or reuse model that would serve a goal. */
export interface Means {
  readonly model: Model;
  readonly bindings: Bindings;
  readonly goal: Subgoal;
}

export class Regression {
  /** In the order they were worked on. */
  readonly goals: Subgoal[] = [];
  readonly means: Means[] = [];
  /** What the goals are about, by key. */
  readonly subjects = new Map<string, Value>();
  isCutShort = false;
  private readonly missing: Subgoal[] = [];
  private readonly spare: Subgoal[] = [];
  /** The latest deadline for which each target has been worked on. */
  private readonly deadlines = new Map<string, number>();

  constructor(
    private readonly reasoner: Reasoner,
    target: Claim,
  ) {
    this.missing.push({ target, by: undefined, parent: undefined, depth: 0, isSpare: false, isRequirement: false });
    for (const goal of this.missing) this.workOn(goal);
    for (const goal of this.spare) this.workOn(goal);
  }

  private workOn(goal: Subgoal): void {
    const { target } = goal;
    if (!goal.isRequirement) {
      const key = targetKey(target);
      if ((this.deadlines.get(key) ?? -Infinity) >= target.beforeUs) return;
      this.deadlines.set(key, target.beforeUs);
    }
    this.isCutShort ||= this.goals.length >= RUN_LIMITS.subgoals;
    if (this.isCutShort) return;
    this.goals.push(goal);
    const { base } = this.reasoner;
    const state = base.stateNamedBy(target.payload);
    if (state?.isActive === true) this.throughState(state, goal);
    const named = goal.isRequirement ? undefined : base.modelNamedBy(target.payload);
    if (named?.isActive === true) this.throughInstance(named, goal);
    const subject = subjectOf(target.payload);
    if (!hasRole(subject, 'icst') && !hasRole(subject, 'imdl')) this.subjects.set(keyOf(subject), subject);
    for (const model of this.reasoner.modelsBy('effects', target.negated ? subject : target.payload)) {
      this.throughEffect(model, goal);
    }
  }

  private throughState(state: State, goal: Subgoal): void {
    const bindings = state.matchGoal(goal.target);
    for (const filling of bindings ? state.fillings(this.reasoner.knowledge, bindings) : []) {
      for (const { claim, pattern } of state.memberGoals(filling, goal.target))
        this.raiseUnlessKnown(state, pattern, claim, goal);
    }
  }

  private throughInstance(model: Model, goal: Subgoal): void {
    const bindings = model.matchInstance(goal.target);
    if (bindings === undefined) return;
    // Values that only the reusing model's requirement can give may be missing, but its conditions must be met anyway.
    if (!this.regress(model, bindings, goal) && goal.isSpare) this.raiseRequirement(model, bindings, goal, true);
  }

  private throughEffect(model: Model, goal: Subgoal): void {
    const { target } = goal;
    const bindings = model.matchRight(target);
    if (bindings && model.right.negated === target.negated) this.regress(model, bindings, goal);
    else if (bindings && (target.negated || model.kind === 'strong-requirement')) this.avert(model, bindings, goal);
    if (!target.negated || model.right.negated || !hasRole(target.payload, 'mk.val')) return;
    // A value also stops holding when the attribute takes another.
    const rival = model.matchRight({ ...target, payload: subjectOf(target.payload) });
    if (rival && !(bindings && isFixed(model, rival, bindings))) this.regress(model, rival, goal);
  }

  /** @returns whether the model can chain backward from these values at all */
  private regress(model: Model, bindings: Bindings, goal: Subgoal): boolean {
    const confidence = goal.target.confidence * model.successRate;
    if (confidence <= this.reasoner.host.slnThr || !model.canChainBackward(bindings)) return false;
    if (model.kind === 'command' || model.kind === 'reuse') this.means.push({ model, bindings, goal });
    if (model.kind === 'command') {
      this.raiseRequirement(model, bindings, goal, false);
      return true;
    }
    const { granted } = checkRequirements(model, bindings, this.reasoner.knowledge);
    for (const grant of granted) {
      const cause = model.abduce(grant.bindings, confidence);
      if (cause) this.raiseUnlessKnown(model, model.left, cause, goal);
    }
    if (model.requirements.length === 0) return true;
    this.raiseRequirement(model, bindings, goal, granted.length > 0);
    const anyCause = model.left.build(bindings, confidence);
    if (anyCause) this.raise(model, anyCause, goal, true);
    return true;
  }

  /** The model would bring about the opposite of the goal, so its L must not hold, or it must not be enabled. */
  private avert(model: Model, bindings: Bindings, goal: Subgoal): void {
    if (model.kind === 'command' || !model.solveLeftTimings(bindings)) return;
    const { confidence } = goal.target;
    const cause = model.abduce(bindings, confidence) ?? model.left.build(bindings, confidence);
    const isSpare = model.kind === 'strong-requirement';
    if (cause && cause.beforeUs > this.reasoner.nowUs) this.raise(model, opposite(cause, confidence), goal, isSpare);
    const enabled = model.requirements.length > 0 ? model.requirementGoal(bindings, confidence) : undefined;
    if (enabled && enabled.beforeUs > this.reasoner.nowUs)
      this.raise(model, opposite(enabled, confidence), goal, isSpare);
  }

  private raiseRequirement(model: Model, bindings: Bindings, goal: Subgoal, isSpare: boolean): void {
    if (model.requirements.length === 0) return;
    const target = model.requirementGoal(bindings, goal.target.confidence * model.successRate);
    if (target) this.raise(model, target, goal, isSpare, true);
  }

  private raiseUnlessKnown(by: Schema, pattern: FactPattern, target: Claim, parent: Subgoal): void {
    const evidence = parent.isSpare ? undefined : this.reasoner.goals.evidence(by, pattern, target);
    this.raise(by, target, parent, evidence === 'for' || (evidence === 'against' && !target.negated));
  }

  private raise(by: Schema, target: Claim, parent: Subgoal, isSpare: boolean, isRequirement: boolean = false): void {
    const goal = { target, by, parent, depth: parent.depth + 1, isSpare: isSpare || parent.isSpare, isRequirement };
    (goal.isSpare ? this.spare : this.missing).push(goal);
  }
}

/** Whether R gives the same value with these bindings as with those: it is written there, and cannot be another. */
function isFixed(model: Model, some: Bindings, others: Bindings): boolean {
  return keyOf(model.right.buildPayload(some)) === keyOf(model.right.buildPayload(others));
}
