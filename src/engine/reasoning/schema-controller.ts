import type { Controller } from '../executive/controller.ts';
import type { MemoryObject } from '../executive/object.ts';
import type { View } from '../executive/view.ts';
import type { IndexNode } from '../terms/pattern-index.ts';
import type { Value } from '../terms/value.ts';
import { makesAssumptions } from './assumptions.ts';
import { Belief } from './belief.ts';
import { assembleState, predictFrom } from './forward.ts';
import type { Goal } from './goal.ts';
import { Model } from './model.ts';
import { traceRaising } from './planning/drive-events.ts';
import type { State } from './state.ts';

/** Connects a state or model to its group. A model's views in the primary and the secondary group share one. */
export class SchemaController implements Controller {
  readonly order: number;
  readonly subject: MemoryObject;
  private asCause: IndexNode<SchemaController>[] = [];
  private asEffect: IndexNode<SchemaController> | undefined = undefined;
  private isListening = false;

  constructor(readonly schema: State | Model) {
    this.order = schema.order;
    this.subject = schema.object;
  }

  /** The payloads of the facts that it takes: a model's L, or all members of a state. */
  get inputs(): readonly Value[] {
    const { schema } = this;
    return schema instanceof Model ? schema.payloads.slice(0, 1) : schema.payloads;
  }

  wake(): void {
    this.listenIfRunning();
    this.schema.reasoner.shortcuts?.review(this.schema);
  }

  /** The other view may be running. */
  sleep(): void {
    this.wake();
  }

  end(): void {
    this.schema.reasoner.base.delete(this.schema, 'view-ended');
    this.sleep();
  }

  retire(): void {
    this.schema.reasoner.base.retire(this.schema);
  }

  reduce(input: View): void {
    const meaning = this.schema.isDeleted ? undefined : this.schema.reasoner.admit(input);
    if (meaning?.isValid !== true) return;
    if (meaning instanceof Belief) this.takeBelief(meaning);
    else if (this.schema.isActive) this.takeGoal(meaning, input);
  }

  private listenIfRunning(): void {
    const { schema } = this;
    const { causes, effects, controllers, assumptions, takers } = schema.reasoner;
    const shouldListen = schema.isActive || (schema instanceof Model && schema.isPhasedOut);
    if (shouldListen === this.isListening) return;
    this.isListening = shouldListen;
    if (shouldListen) {
      const isModel = schema instanceof Model;
      this.asCause = this.inputs.map((payload) => causes.add(payload, this));
      takers.add(this);
      this.asEffect = isModel ? effects.add(schema.payloads[1] ?? null, this) : undefined;
      controllers.set(schema.object, this);
      if (isModel) assumptions.watch(schema);
    } else {
      for (const handle of this.asCause) causes.remove(handle, this);
      if (this.asEffect) effects.remove(this.asEffect, this);
      takers.remove(this);
      controllers.delete(schema.object);
      if (schema instanceof Model) assumptions.unwatch(schema);
    }
  }

  private takeBelief(belief: Belief): void {
    const { schema } = this;
    if (!(schema instanceof Model)) return assembleState(schema, belief);
    if (schema.kind === 'top-level' || (belief.source === 'assumed' && belief.by === schema)) return;
    const { assumptions } = schema.reasoner;
    const isReal = belief.footing === 'real';
    const hasFired = predictFrom(schema, belief);
    if (isReal && !hasFired && schema.isActive && makesAssumptions(schema)) assumptions.assume(schema, belief);
  }

  private takeGoal(goal: Goal, input: View): void {
    const { schema } = this;
    const { goals, drives } = schema.reasoner;
    if (!(schema instanceof Model)) return goals.pursueState(schema, goal);
    if (schema.kind !== 'top-level') return goals.pursue(schema, goal);
    const priority = input.injector?.act ?? 1;
    traceRaising(schema, goal, priority);
    drives.take(schema, goal, priority);
  }
}
