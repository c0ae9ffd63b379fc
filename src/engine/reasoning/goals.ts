/** Backward chaining without simulation: every model that could meet a goal raises a goal on its cause. */
import { factData } from '../executive/reporter.ts';
import { RUN_LIMITS } from '../settings/run-limits.ts';
import type { Claim } from '../terms/claim.ts';
import type { Bindings } from '../terms/evaluate.ts';
import type { Evidence } from '../terms/evidence.ts';
import { Duration, Timestamp } from '../terms/time.ts';
import type { Expression, Value } from '../terms/value.ts';
import type { Belief } from './belief.ts';
import type { FactPattern } from './fact-pattern.ts';
import { Goal, SimMode } from './goal.ts';
import type { Model } from './model.ts';
import { Steering } from './planning/steering.ts';
import type { Reasoner } from './reasoner.ts';
import { checkRequirements, type Grant } from './requirements.ts';
import type { Schema } from './schema.ts';
import { State } from './state.ts';
import { targetKey } from './target-key.ts';

/** A model that would pursue a goal as soon as a requirement lets it. */
interface Waiting {
  readonly goal: Goal;
  readonly bindings: Bindings;
  readonly requirementGoal: Goal;
}

export class Goals {
  readonly steering: Steering;
  private readonly waiting = new Map<Model, Set<Waiting>>();
  /** The goals of programs that a model has served and no fact has settled yet. */
  private readonly served = new Set<Goal>();

  constructor(private readonly reasoner: Reasoner) {
    this.steering = new Steering(reasoner);
  }

  /** The targets that the agent is working towards outside any simulation. No plan may make them fail. */
  underWay(): Claim[] {
    return [...this.served].filter(({ isValid }) => isValid).map(({ target }) => target);
  }

  /** A goal on a state's instance becomes a goal on each member that is not settled already. */
  pursueState(state: State, goal: Goal): void {
    const bindings = goal.target.negated ? undefined : state.matchGoal(goal.target);
    if (bindings === undefined) return;
    for (const { claim, pattern } of state.memberGoals(bindings, goal.target)) {
      if (this.isSettled(state, pattern, claim) || !markRaised(claim, goal)) continue;
      this.inject(state, this.makeSubgoal(claim, goal), goal, bindings, 'subgoal');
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
    const canBeBlocked = model.requirements.some(({ kind }) => kind === 'strong-requirement');
    // The facts that block it may come later in this very instant.
    if (canBeBlocked) executive.scheduler.schedule(nowUs, () => this.resume(model));
    else this.resume(model);
  }

  /** Injects a goal on a model's L and watches over it, unless the matter is settled or about to be. */
  raiseCause(model: Model, cause: Claim, parent: Goal, { bindings, entry }: Grant): void {
    if (this.isSettled(model, model.left, cause)) return;
    const goal = this.makeSubgoal(cause, parent);
    this.inject(model, goal, parent, bindings, 'subgoal');
    this.monitor(model, goal);
    for (const prediction of entry ? predictionsUnder(entry) : []) this.retryIfRefuted(prediction, model, goal);
  }

  /** What is known of a target, among the facts that the pattern would match. */
  evidence(schema: Schema, pattern: FactPattern, target: Claim): Evidence {
    const { knowledge, tolerance } = this.reasoner;
    return knowledge.evidence(target, (fact) => pattern.matchPayload(fact.payload, schema.newBindings(), tolerance));
  }

  /** The object of a goal, not yet injected. */
  make(target: Claim, parent: Goal | undefined, sim: Value): Goal {
    return new Goal(target, this.reasoner.publisher.stamp(this.goalOn(target, sim)), parent);
  }

  goalOn(target: Claim, sim: Value): Expression {
    const { objects } = this.reasoner.executive;
    return objects.inline('goal', objects.inlineFact(target), this.reasoner.self, sim);
  }

  /** With a horizon, the goals and predictions that carry it are simulated. */
  makeSim(mode: number, horizonUs: number, parent: Goal, model: Model | undefined): Expression {
    const { objects, nowUs } = this.reasoner.executive;
    const members = [parent.object, false, model?.object ?? null, null, 0, new Timestamp(nowUs + horizonUs)];
    return objects.inline('sim', mode, new Duration(horizonUs), ...members);
  }

  /** Injects a real goal, with the `mk.rdx` of the step that raised it. */
  inject(by: Schema, goal: Goal, parent: Goal, bindings: Bindings, kind: 'subgoal' | 'drive-taken'): void {
    const { publisher, executive } = this.reasoner;
    const { target, object } = goal;
    const from = [parent.object.id];
    executive.reporter.trace?.({ kind, by: by.object.id, from, fact: factData(object.id, target), footing: 'real' });
    // What a state asks for rests on which of its members hold in this frame.
    publisher.inject(object, 1, by instanceof State ? 1 : publisher.lifetime(target.beforeUs));
    const instance = executive.objects.inlineFact({
      ...target,
      negated: false,
      payload: by.code.buildInstance(bindings),
    });
    publisher.mark(by, instance, [parent.object], object);
  }

  private isSettled(schema: Schema, pattern: FactPattern, target: Claim): boolean {
    return this.evidence(schema, pattern, target) !== undefined || this.reasoner.knowledge.isPredicted(target);
  }

  private abduce(model: Model, goal: Goal, grant: Grant): void {
    const cause = model.abduce(grant.bindings, goal.target.confidence * model.successRate);
    if (cause === undefined) return;
    if (goal.parent === undefined && !goal.isServed) this.protect(goal);
    goal.isServed = true;
    if (model.kind === 'command' || markRaised(cause, goal)) this.raiseCause(model, cause, goal, grant);
  }

  private protect(goal: Goal): void {
    this.served.add(goal);
    const close = this.reasoner.monitors.open(goal.target, goal.target.beforeUs, {
      hear: ({ footing }) => (footing === 'real' ? close() : undefined),
      timeOut() {},
      isObsolete: () => !goal.isValid,
      onClosed: () => this.served.delete(goal),
    });
  }

  private makeSubgoal(target: Claim, parent: Goal): Goal {
    return this.make(target, parent, this.makeSim(SimMode.ROOT, 0, parent, undefined));
  }

  private wait(model: Model, goal: Goal, bindings: Bindings): void {
    const target = model.requirementGoal(bindings, goal.target.confidence * model.successRate);
    if (target === undefined) return;
    const requirementGoal = this.makeSubgoal(target, goal);
    requirementGoal.isRequirement = true;
    this.inject(model, requirementGoal, goal, bindings, 'subgoal');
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

  /** A prediction of the target drops the goal: nothing more needs doing. */
  private monitor(model: Model, goal: Goal): void {
    const { monitors, publisher, executive } = this.reasoner;
    const { target, object: subject } = goal;
    const settle = (success: boolean, evidence: Belief | 'absence' | undefined): void => {
      close();
      if (goal.isValid)
        publisher.settle({ of: 'goal', by: model, subject, target, success, evidence }, model.outputGroups);
    };
    const close = monitors.open(target, target.beforeUs, {
      hear(belief, isFor) {
        if (belief.footing === 'real') settle(isFor, belief);
        else if (isFor) executive.memory.kill(subject);
      },
      timeOut: () => (target.negated ? settle(true, undefined) : settle(false, 'absence')),
      isObsolete: () => !goal.isValid,
    });
  }

  private retryIfRefuted(prediction: Belief, model: Model, goal: Goal): void {
    const { monitors, executive } = this.reasoner;
    const close = monitors.open(prediction, prediction.beforeUs, {
      hear: (belief, isFor) => {
        if (belief.footing !== 'real') return;
        close();
        const { parent } = goal;
        if (isFor || !goal.isValid || parent === undefined) return;
        executive.memory.kill(goal.object);
        parent.raised.delete(targetKey(goal.target));
        this.reasoner.later(model, () => this.pursue(model, parent));
      },
      timeOut() {},
      isObsolete: () => !goal.isValid,
    });
  }
}

/** @returns whether the target is new on the way from the first goal, and there is room for it */
function markRaised(target: Claim, { raised }: Goal): boolean {
  const key = targetKey(target);
  if (raised.has(key) || raised.size >= RUN_LIMITS.subgoals) return false;
  raised.add(key);
  return true;
}

/** The predictions of models that an entry rests on. */
function predictionsUnder(belief: Belief): Belief[] {
  if (belief.source === 'predicted') return [belief];
  return belief.from.filter(({ footing }) => footing === 'predicted').flatMap(predictionsUnder);
}
