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
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { checkRequirements } from '../requirements.ts';
import { instantiated, type Schema } from '../schema.ts';
import type { State } from '../state.ts';
import { targetKey } from '../target-key.ts';

export type Tier = 'missing' | 'spare';

export interface Subgoal {
  readonly target: Claim;
  /** The root has no origin. */
  readonly origin: { readonly by: Schema; readonly parent: Subgoal } | undefined;
  /** Backward steps from the root. */
  readonly depth: number;
  readonly tier: Tier;
  /** On a model's own `imdl`: it asks the requirements to enable the model, not the model to fire. */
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
  private readonly waiting: Record<Tier, Subgoal[]> = { missing: [], spare: [] };
  /** The latest deadline for which each target has been worked on. */
  private readonly deadlines = new Map<string, number>();

  constructor(
    private readonly reasoner: Reasoner,
    target: Claim,
  ) {
    this.waiting.missing.push({ target, origin: undefined, depth: 0, tier: 'missing', isRequirement: false });
  }

  get isComplete(): boolean {
    return this.waiting.missing.length + this.waiting.spare.length === 0;
  }

  get isExhausted(): boolean {
    return this.goals.length >= RUN_LIMITS.subgoals;
  }

  /** Works on up to `quota` more goals of each tier. With numbers and a far deadline, neither need ever end. */
  extend(quota: number): void {
    this.workThrough(this.waiting.missing, quota);
    this.workThrough(this.waiting.spare, quota);
  }

  /** Takes up a goal that aiming has found. */
  aimAt(target: Claim, by: Schema, parent: Subgoal): void {
    this.raise(by, target, parent, 'missing');
  }

  private workThrough(queue: Subgoal[], quota: number): void {
    let taken = 0;
    while (taken < quota && taken < queue.length && !this.isExhausted) {
      const goal = queue[taken++]!;
      if (this.isNew(goal)) this.workOn(goal);
    }
    queue.splice(0, taken);
  }

  private isNew({ target, isRequirement }: Subgoal): boolean {
    if (isRequirement) return true;
    const key = targetKey(target);
    if ((this.deadlines.get(key) ?? -Infinity) >= target.beforeUs) return false;
    this.deadlines.set(key, target.beforeUs);
    return true;
  }

  private workOn(goal: Subgoal): void {
    const { base } = this.reasoner;
    const { payload, negated } = goal.target;
    this.goals.push(goal);
    const state = base.stateNamedBy(payload);
    if (state?.isActive === true) this.throughState(state, goal);
    const reused = goal.isRequirement ? undefined : base.modelNamedBy(payload);
    if (reused?.isActive === true) this.throughInstance(reused, goal);
    const subject = subjectOf(payload);
    if (instantiated(subject) === undefined) this.subjects.set(keyOf(subject), subject);
    const models = this.reasoner.modelsBy('effects', negated ? subject : payload);
    for (let i = 0; i < models.length; i++) {
      const model = models[i]!;
      this.throughEffect(model, goal);
      if (negated && !model.right.negated && hasRole(payload, 'mk.val')) this.throughRival(model, goal);
    }
  }

  private throughState(state: State, goal: Subgoal): void {
    const bindings = state.matchGoal(goal.target);
    if (bindings === undefined) return;
    for (const filling of state.fillings(this.reasoner.knowledge, bindings)) {
      for (const { claim, pattern } of state.memberGoals(filling, goal.target)) {
        this.raise(state, claim, goal, this.tierOf(state, pattern, claim, goal));
      }
    }
  }

  private throughInstance(model: Model, goal: Subgoal): void {
    const bindings = model.matchInstance(goal.target);
    if (bindings === undefined) return;
    if (this.canRegress(model, bindings, goal)) this.regress(model, bindings, goal);
    // Values that only the reusing model's requirement can give may be missing, but its conditions must be met anyway.
    else if (goal.tier === 'spare') this.raiseRequirement(model, bindings, goal, 'spare');
  }

  private throughEffect(model: Model, goal: Subgoal): void {
    const { target } = goal;
    const bindings = model.matchRight(target);
    if (bindings === undefined) return;
    if (model.right.negated === target.negated) {
      if (this.canRegress(model, bindings, goal)) this.regress(model, bindings, goal);
    } else if (model.kind === 'strong-requirement') this.avert(model, bindings, goal, 'spare');
    else if (target.negated) this.avert(model, bindings, goal, 'missing');
  }

  /** A value also stops holding when the attribute takes another. */
  private throughRival(model: Model, goal: Subgoal): void {
    const { target } = goal;
    const bindings = model.matchRight({ ...target, payload: subjectOf(target.payload) });
    if (bindings === undefined || keyOf(model.right.buildPayload(bindings)) === keyOf(target.payload)) return;
    if (this.canRegress(model, bindings, goal)) this.regress(model, bindings, goal);
  }

  private canRegress(model: Model, bindings: Bindings, { target }: Subgoal): boolean {
    return target.confidence * model.successRate > this.reasoner.host.slnThr && model.canChainBackward(bindings);
  }

  /** The model could bring the goal about, so its L must hold and it must be enabled. */
  private regress(model: Model, bindings: Bindings, goal: Subgoal): void {
    if (model.kind === 'command' || model.kind === 'reuse') this.means.push({ model, bindings, goal });
    if (model.kind === 'command') return this.raiseRequirement(model, bindings, goal, 'missing');
    const confidence = goal.target.confidence * model.successRate;
    const { granted } = checkRequirements(model, bindings, this.reasoner.knowledge);
    for (let i = 0; i < granted.length; i++) {
      const cause = model.abduce(granted[i]!.bindings, confidence);
      if (cause) this.raise(model, cause, goal, this.tierOf(model, model.left, cause, goal));
    }
    if (model.requirements.length === 0) return;
    this.raiseRequirement(model, bindings, goal, granted.length > 0 ? 'spare' : 'missing');
    const anyCause = model.left.build(bindings, confidence);
    if (anyCause) this.raise(model, anyCause, goal, 'spare');
  }

  /** The model would bring about the opposite of the goal, so its L must not hold, or it must not be enabled. */
  private avert(model: Model, bindings: Bindings, goal: Subgoal, tier: Tier): void {
    if (model.kind === 'command' || !model.solveLeftTimings(bindings)) return;
    const { confidence } = goal.target;
    const cause = model.abduce(bindings, confidence) ?? model.left.build(bindings, confidence);
    const enabled = model.requirements.length > 0 ? model.requirementGoal(bindings, confidence) : undefined;
    for (const threat of [cause, enabled]) {
      if (threat && threat.beforeUs > this.reasoner.nowUs) this.raise(model, opposite(threat, confidence), goal, tier);
    }
  }

  /** What must stop holding is missing even though there is evidence against it. */
  private tierOf(by: Schema, pattern: FactPattern, target: Claim, parent: Subgoal): Tier {
    if (parent.tier === 'spare') return 'spare';
    const evidence = this.reasoner.goals.evidence(by, pattern, target);
    return evidence === 'for' || (evidence === 'against' && !target.negated) ? 'spare' : 'missing';
  }

  private raiseRequirement(model: Model, bindings: Bindings, parent: Subgoal, tier: Tier): void {
    if (model.requirements.length === 0) return;
    const target = model.requirementGoal(bindings, parent.target.confidence * model.successRate);
    if (target) this.enqueue(subgoalOf(model, target, parent, tier, true));
  }

  private raise(by: Schema, target: Claim, parent: Subgoal, tier: Tier): void {
    this.enqueue(subgoalOf(by, target, parent, tier, false));
  }

  private enqueue(goal: Subgoal): void {
    this.waiting[goal.tier].push(goal);
  }
}

/** Whatever serves a spare goal is spare too. */
function subgoalOf(by: Schema, target: Claim, parent: Subgoal, wanted: Tier, isRequirement: boolean): Subgoal {
  const tier = parent.tier === 'spare' ? 'spare' : wanted;
  return { target, origin: { by, parent }, depth: parent.depth + 1, tier, isRequirement };
}
