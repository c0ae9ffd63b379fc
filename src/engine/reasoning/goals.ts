/** Backward chaining without simulation: every model that could meet a goal raises a goal on its cause. */
import { factData } from '../executive/reporter.ts';
import { RUN_LIMITS } from '../settings/run-limits.ts';
import type { Claim } from '../terms/claim.ts';
import type { Bindings } from '../terms/evaluate.ts';
import type { Evidence } from '../terms/evidence.ts';
import { keyOf } from '../terms/matching.ts';
import { Duration, Timestamp } from '../terms/time.ts';
import type { Expression, Value } from '../terms/value.ts';
import type { Belief } from './belief.ts';
import type { FactPattern } from './fact-pattern.ts';
import { Goal } from './goal.ts';
import type { Model } from './model.ts';
import type { Reasoner } from './reasoner.ts';
import { checkRequirements, type Grant } from './requirements.ts';
import type { Schema } from './schema.ts';
import { State } from './state.ts';

/** A model that would pursue a goal as soon as a requirement lets it. */
interface Waiting {
  readonly goal: Goal;
  readonly bindings: Bindings;
  readonly requirementGoal: Goal;
}

export function targetKey({ negated, payload }: Claim): string {
  return negated ? `|${keyOf(payload)}` : keyOf(payload);
}

export class Goals {
  private readonly waiting = new Map<Model, Set<Waiting>>();

  constructor(private readonly reasoner: Reasoner) {}

  /** A goal on a state's instance becomes a goal on each member that is not settled already. */
  pursueState(state: State, goal: Goal): void {
    const bindings = goal.target.negated ? undefined : state.matchGoal(goal.target);
    for (const { claim, pattern } of bindings ? state.memberGoals(bindings, goal.target) : []) {
      if (this.evidence(state, pattern, claim) !== undefined || this.reasoner.knowledge.isPredicted(claim)) continue;
      if (this.isNew(claim, goal)) this.raise(state, claim, goal, bindings ?? []);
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
    if (overruled.length > 0) this.reasoner.drives.planAtOnce(goal);
  }

  /** A weak entry has reached the model. */
  wake(model: Model): void {
    for (const waiting of this.waiting.get(model) ?? []) {
      const { goal, bindings, requirementGoal } = waiting;
      if (!requirementGoal.isValid || !model.isActive || !model.canChainBackward(bindings)) continue;
      const [grant] = checkRequirements(model, bindings, this.reasoner.knowledge).granted;
      if (grant === undefined) continue;
      this.stopWaiting(model, waiting);
      this.abduce(model, goal, grant);
    }
  }

  /** Injects a goal on a model's L and watches over it, unless the matter is settled or about to be. */
  raiseCause(model: Model, cause: Claim, parent: Goal, { bindings, entry }: Grant): void {
    if (this.evidence(model, model.left, cause) !== undefined || this.reasoner.knowledge.isPredicted(cause)) return;
    const goal = this.raise(model, cause, parent, bindings);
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
    const { executive, publisher, self } = this.reasoner;
    const goal = executive.objects.inline('goal', executive.objects.inlineFact(target), self, sim);
    return new Goal(target, publisher.stamp(goal), parent);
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

  private abduce(model: Model, goal: Goal, grant: Grant): void {
    const cause = model.abduce(grant.bindings, goal.target.confidence * model.successRate);
    if (cause && (model.kind === 'command' || this.isNew(cause, goal))) this.raiseCause(model, cause, goal, grant);
  }

  private isNew(target: Claim, { raised }: Goal): boolean {
    return raised.size < RUN_LIMITS.subgoals && raised.size < raised.add(targetKey(target)).size;
  }

  private raise(by: Schema, target: Claim, parent: Goal, bindings: Bindings, isRequirement: boolean = false): Goal {
    const goal = this.make(target, parent, this.makeSim(0, 0, parent, undefined));
    goal.isRequirement = isRequirement;
    this.inject(by, goal, parent, bindings, 'subgoal');
    return goal;
  }

  private wait(model: Model, goal: Goal, bindings: Bindings): void {
    const target = model.requirementGoal(bindings, goal.target.confidence * model.successRate);
    if (target === undefined) return;
    const waiting = { goal, bindings, requirementGoal: this.raise(model, target, goal, bindings, true) };
    this.waiting.set(model, (this.waiting.get(model) ?? new Set()).add(waiting));
    this.reasoner.executive.scheduler.schedule(goal.target.beforeUs, () => this.stopWaiting(model, waiting));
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
    });
  }
}

/** The predictions of models that an entry rests on. */
function predictionsUnder(belief: Belief): Belief[] {
  if (belief.source === 'predicted') return [belief];
  return belief.from.filter(({ footing }) => footing === 'predicted').flatMap(predictionsUnder);
}
