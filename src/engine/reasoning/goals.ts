/** Backward chaining without simulation: every model that could meet a goal raises a goal on its cause. */
import type { Claim } from '../terms/claim.ts';
import type { Bindings } from '../terms/evaluate.ts';
import type { Evidence } from '../terms/evidence.ts';
import type { FactPattern } from './fact-pattern.ts';
import { GoalMonitors } from './goal-monitors.ts';
import { GoalObjects } from './goal-objects.ts';
import type { Goal } from './goal.ts';
import type { Model } from './model.ts';
import { Steering } from './planning/steering.ts';
import type { Reasoner } from './reasoner.ts';
import { checkRequirements, type Grant } from './requirements.ts';
import type { Schema } from './schema.ts';
import type { State } from './state.ts';
import { targetKey } from './target-key.ts';

/** A model that would pursue a goal as soon as a requirement lets it. */
interface Waiting {
  readonly goal: Goal;
  readonly bindings: Bindings;
  readonly requirementGoal: Goal;
}

export class Goals {
  readonly objects: GoalObjects;
  readonly monitors: GoalMonitors;
  readonly steering: Steering;
  private readonly waiting = new Map<Model, Set<Waiting>>();

  constructor(private readonly reasoner: Reasoner) {
    this.objects = new GoalObjects(reasoner);
    this.monitors = new GoalMonitors(reasoner);
    this.steering = new Steering(reasoner);
  }

  /** A goal on a state's instance becomes a goal on each member that is not settled already. */
  pursueState(state: State, goal: Goal): void {
    const bindings = goal.target.negated ? undefined : state.matchGoal(goal.target);
    if (bindings === undefined) return;
    for (const { claim, pattern } of state.memberGoals(bindings, goal.target)) {
      if (this.isSettled(state, pattern, claim) || !markRaised(state, claim, goal)) continue;
      this.objects.inject(state, this.objects.makeSubgoal(claim, goal), goal, bindings, 'subgoal');
    }
  }

  pursue(model: Model, goal: Goal): void {
    const { target } = goal;
    if (target.confidence * model.successRate <= this.reasoner.host.slnThr) return;
    const byEffect = target.negated === model.right.negated ? model.matchRight(target) : undefined;
    const bindings = byEffect ?? (goal.isRequirement ? undefined : model.matchInstance(target));
    if (bindings === undefined || !model.canChainBackward(bindings)) return;
    goal.isTaken = true;
    const { granted, overruled } = checkRequirements(model, bindings, this.reasoner.knowledge);
    if (granted[0]) return this.abduce(model, goal, granted[0]);
    this.wait(model, goal, bindings);
    if (overruled.length > 0) this.steering.take(goal);
  }

  /** A weak entry has reached the model. */
  wake(model: Model): void {
    if (!this.waiting.has(model)) return;
    const { executive, nowUs } = this.reasoner;
    // The facts that block it may come later in this very instant.
    if (model.canBeBlocked) executive.scheduler.schedule(nowUs, () => this.resume(model));
    else this.resume(model);
  }

  /** Injects a goal on a model's L and watches over it, unless the matter is settled or about to be. */
  raiseCause(model: Model, cause: Claim, parent: Goal, { bindings, entry }: Grant): void {
    if (this.isSettled(model, model.left, cause)) return;
    const generator = model.generator?.verified();
    generator?.goals.releaseBefore(parent, cause);
    const isInner = generator?.canKeep(model, cause) === true;
    const goal = isInner ? generator.want(model, cause, parent) : this.objects.makeSubgoal(cause, parent);
    goal.causeOf = model;
    if (isInner) this.objects.tell(model, goal, parent, bindings, 'subgoal');
    else {
      this.objects.inject(model, goal, parent, bindings, 'subgoal');
      this.monitors.watch(model, goal);
    }
    if (entry === undefined) return;
    this.monitors.watchGrounds(entry, goal, () => {
      parent.chain.raised.delete(targetKey(cause));
      this.reasoner.later(model, () => this.pursue(model, parent));
    });
  }

  /** What is known of a target, among the facts that the pattern would match. */
  evidence(schema: Schema, pattern: FactPattern, target: Claim): Evidence {
    const { knowledge, tolerance } = this.reasoner;
    return knowledge.evidence(target, (fact) => pattern.matchPayload(fact.payload, schema.newBindings(), tolerance));
  }

  private isSettled(schema: Schema, pattern: FactPattern, target: Claim): boolean {
    return this.evidence(schema, pattern, target) !== undefined || this.reasoner.knowledge.isPredicted(target);
  }

  private abduce(model: Model, goal: Goal, grant: Grant): void {
    const cause = model.abduce(grant.bindings, goal.target.confidence * model.successRate);
    if (cause === undefined) return;
    if (goal.parent === undefined && !goal.isServed) this.monitors.protect(goal);
    goal.isServed = true;
    if (goal.causeOf) this.reasoner.shortcuts?.couple(model, goal.causeOf);
    if (model.kind === 'command' || markRaised(model, cause, goal)) this.raiseCause(model, cause, goal, grant);
  }

  private wait(model: Model, goal: Goal, bindings: Bindings): void {
    const target = model.requirementGoal(bindings, goal.target.confidence * model.successRate);
    if (target === undefined) return;
    const requirementGoal = this.objects.makeSubgoal(target, goal);
    requirementGoal.isRequirement = true;
    this.objects.inject(model, requirementGoal, goal, bindings, 'subgoal');
    const waiting = { goal, bindings, requirementGoal };
    this.waiting.set(model, (this.waiting.get(model) ?? new Set()).add(waiting));
    const endUs = goal.target.beforeUs;
    const sweep = (nowUs: number): number | undefined => {
      if (nowUs < endUs && requirementGoal.isValid) return endUs;
      this.stopWaiting(model, waiting);
      return undefined;
    };
    this.reasoner.executive.sweeper.add({ sweep }, endUs);
  }

  private resume(model: Model): void {
    for (const waiting of this.waiting.get(model) ?? []) {
      const { goal, bindings, requirementGoal } = waiting;
      if (!requirementGoal.isValid || !model.isActive || !model.canChainBackward(bindings)) continue;
      const { granted, overruled } = checkRequirements(model, bindings, this.reasoner.knowledge);
      if (granted[0]) {
        this.stopWaiting(model, waiting);
        this.abduce(model, goal, granted[0]);
      } else if (overruled.length > 0) this.steering.take(goal);
    }
  }

  private stopWaiting(model: Model, waiting: Waiting): void {
    const all = this.waiting.get(model);
    if (all?.delete(waiting) === true && all.size === 0) this.waiting.delete(model);
    this.reasoner.executive.memory.kill(waiting.requirementGoal.object);
  }
}

/** @returns whether the target is new on the way from the first goal, and there is room for it */
function markRaised(by: Schema, target: Claim, parent: Goal): boolean {
  const { raised, cascade } = parent.chain;
  const key = targetKey(target);
  if (raised.has(key) || !cascade.grow(by, () => hasRaised(by, parent))) return false;
  raised.add(key);
  return true;
}

/** Whether the goal, or one that it serves, came from this model. */
function hasRaised(by: Schema, last: Goal): boolean {
  for (let goal: Goal | undefined = last; goal; goal = goal.parent) if (goal.causeOf === by) return true;
  return false;
}
