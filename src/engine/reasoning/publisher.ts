/** Turns what reasoning concludes into objects that programs can match, and into events of the trace. */
import type { Reducer } from '../executive/controller.ts';
import type { Executive } from '../executive/executive.ts';
import { periodOf } from '../executive/group-update.ts';
import type { Group } from '../executive/group.ts';
import type { MemoryObject } from '../executive/object.ts';
import { factData } from '../executive/reporter.ts';
import { RUN_LIMITS } from '../settings/run-limits.ts';
import { makeClaim, opposite, type Claim } from '../terms/claim.ts';
import { printExpression } from '../terms/print.ts';
import { Expression, Wildcard, type Value } from '../terms/value.ts';
import { idsOf, type Belief } from './belief.ts';
import { Model } from './model.ts';
import type { Schema } from './schema.ts';

export interface Outcome {
  readonly of: 'prediction' | 'goal' | 'drive';
  readonly by: Schema;
  /** The fact that wraps the prediction or goal, and its target. */
  readonly subject: MemoryObject;
  readonly target: Claim;
  readonly success: boolean;
  /** `absence`: the deadline passed without any, and the opposite of the target is to be asserted. */
  readonly evidence: Belief | 'absence' | undefined;
  readonly marker?: MemoryObject | undefined;
}

export class Publisher {
  private rationLeft = 0;
  private rationEndUs = 0;
  private anyPrediction: Value | undefined = undefined;

  constructor(
    private readonly executive: Executive,
    private readonly host: Group,
  ) {}

  /** Whether anything could see an object in the host: the trace, the dump, a program or another group. */
  get hasAudience(): boolean {
    return this.isAllSeen || this.host.programs.size > 0;
  }

  /** Whether anything could see the stamp of a payload. That is built only if it depends on the programs' patterns. */
  wouldBeSeen(buildPayload: () => Value): boolean {
    if (this.isAllSeen) return true;
    const { nowUs, objects } = this.executive;
    return this.host.programs.find(objects.inlineFact(makeClaim(false, buildPayload(), nowUs, nowUs, 1))).length > 0;
  }

  /** Whether that could be so for any prediction at all. */
  get couldSeePredictions(): boolean {
    if (this.isAllSeen) return true;
    const { objects } = this.executive;
    this.anyPrediction ??= new Expression(objects.classNamed('fact'), [
      new Expression(objects.classNamed('pred'), [Wildcard.REST]),
      Wildcard.REST,
    ]);
    return this.host.programs.findAny(this.anyPrediction).length > 0;
  }

  predictionOf(target: Claim, sims: readonly Value[]): Value {
    const { objects } = this.executive;
    return objects.inline('pred', objects.inlineFact(target), sims);
  }

  /** An instantaneous fact, as predictions, goals and outcomes are. */
  stamp(payload: Value, negated: boolean = false, confidence: number = 1): MemoryObject {
    const { nowUs, objects } = this.executive;
    return objects.makeFact(makeClaim(negated, payload, nowUs, nowUs, confidence));
  }

  /** Gives a belief its object and its event, without injecting it. */
  announce(belief: Belief, options?: { readonly sim?: Value; readonly silent?: boolean }): MemoryObject {
    const { objects, reporter } = this.executive;
    const sims = options?.sim === undefined ? [] : [options.sim];
    const object = belief.footing === 'real' ? objects.makeFact(belief) : this.stamp(this.predictionOf(belief, sims));
    object.note = belief;
    belief.object = object;
    if (reporter.trace) this.trace(belief, object, options?.silent ?? false);
    if (belief.footing === 'simulated' && belief.source === 'required') {
      // It gets no view and no `mk.rdx`, so only a number brings it into the dump with the rest of its plan.
      objects.register(object);
      reporter.show(object);
    }
    return object;
  }

  inject(object: MemoryObject, sln: number, res: number, into: Group = this.host): void {
    this.executive.memory.injectNow(object, into, sln, res, this.host);
  }

  /** The resilience of a goal, prediction or outcome that matters until `untilUs`. */
  lifetime(untilUs: number, group: Group = this.host): number {
    const { debug, goal_pred_success_resilience } = this.executive.settings;
    return debug ? goal_pred_success_resilience : this.updatesUntil(untilUs, group);
  }

  /** A large cascade can come again in every frame, so it is not kept for debugging. */
  lifetimeOf({ beforeUs, cascade, basis }: Belief): number {
    if (cascade?.isLarge === true) return this.updatesUntil(beforeUs, this.host);
    return basis === 'predicted' ? this.rationedLifetime(beforeUs, this.host) : this.lifetime(beforeUs);
  }

  updatesUntil(untilUs: number, group: Group): number {
    const periodUs = periodOf(this.executive, group);
    return periodUs === 0
      ? 1
      : Math.max(1, Math.ceil(untilUs / periodUs) - Math.floor(this.executive.nowUs / periodUs));
  }

  /** Sends the `mk.rdx` of a step to the output groups of the state or model that took it. */
  mark(schema: Schema, instance: Value, inputs: readonly Value[], product: Value): MemoryObject {
    const marker = this.executive.objects.make('mk.rdx', instance, inputs, [product]);
    marker.note = schema;
    const groups = schema.outputGroups;
    this.traceIfRead(marker, schema, groups);
    for (let i = 0; i < groups.length; i++) this.executive.memory.injectNotification(marker, groups[i]!, this.host);
    return marker;
  }

  /** Ends a prediction or goal, and tells `groups` how. `record` lets learning find out more than the object says. */
  settle(outcome: Outcome, groups: readonly Group[], record: object = outcome): void {
    const { of, by, subject, target, success, evidence, marker } = outcome;
    const { objects, memory, scheduler, nowUs } = this.executive;
    const observed = evidence === 'absence' ? undefined : evidence;
    this.traceOutcome(outcome);
    memory.kill(subject);
    // An agent that was behind may have missed it, and so cannot assert that it did not happen.
    const absence = evidence === 'absence' && !scheduler.wasBehind ? objects.makeFact(opposite(target, 1)) : undefined;
    const payload = objects.inline('success', subject, absence ?? observed?.object ?? null, marker ?? null);
    const object = this.stamp(payload, !success, of === 'prediction' ? (observed?.confidence ?? 1) : 1);
    object.note = record;
    this.traceIfRead(object, by, groups);
    for (const group of groups) {
      this.inject(object, 1, of === 'drive' ? 1 : this.rationedLifetime(nowUs, group), group);
      if (absence) this.inject(absence, 1, 1, group);
    }
  }

  traceOutcome({ of, by, subject, target, success, evidence }: Outcome): void {
    this.executive.reporter.trace?.({
      kind: 'outcome',
      of,
      success,
      by: by.object.id,
      from: evidence === 'absence' || evidence === undefined ? [] : idsOf([evidence]),
      fact: factData(subject.id, target),
    });
  }

  /** For what no monitor will end. Each holds on to all that led to it, so a busy agent could not keep them all. */
  private rationedLifetime(untilUs: number, group: Group): number {
    const { nowUs, settings, scheduler } = this.executive;
    if (nowUs >= this.rationEndUs) {
      this.rationEndUs = nowUs + settings.goal_pred_success_resilience * scheduler.frameUs;
      this.rationLeft = RUN_LIMITS.keptForDebug;
    }
    if (this.rationLeft === 0) return this.updatesUntil(untilUs, group);
    this.rationLeft--;
    return this.lifetime(untilUs, group);
  }

  private get isAllSeen(): boolean {
    const { reporter, objects } = this.executive;
    return reporter.trace !== undefined || objects.history !== undefined || this.host.viewers.length > 0;
  }

  /** A step or outcome has an event of its own. The object that reports it needs one only if a program may cite it. */
  private traceIfRead(object: MemoryObject, by: Schema, groups: readonly Group[]): void {
    const { trace } = this.executive.reporter;
    if (trace === undefined) return;
    const isProgram = ({ subject }: Reducer): boolean => subject?.cls.role === 'ipgm';
    const group = groups.find(({ viewers, programs }) => viewers.length > 0 || programs.find(object).some(isProgram));
    if (group === undefined) return;
    const text = printExpression(object, { brief: true });
    trace({ kind: 'injected', object: object.id, text, group: group.id, by: by.object.id, from: [] });
  }

  private trace(belief: Belief, object: MemoryObject, silent: boolean): void {
    const { source, by } = belief;
    if (source === 'input' || by === undefined) return;
    const step = {
      by: by.object.id,
      from: idsOf(belief.from),
      fact: factData(object.id, belief),
      footing: belief.basis,
    };
    const target = by instanceof Model ? by.target : undefined;
    const { trace } = this.executive.reporter;
    if (source === 'predicted') trace?.({ kind: source, silent, ...step });
    else if (source !== 'required') trace?.({ kind: source, ...step });
    else if (target) trace?.({ kind: source, model: target.object.id, ...step });
  }
}
