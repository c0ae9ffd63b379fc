import type { Reducer, Router } from '../executive/controller.ts';
import type { Executive } from '../executive/executive.ts';
import type { Group } from '../executive/group.ts';
import { Sync, View } from '../executive/view.ts';
import type { Claim } from '../terms/claim.ts';
import { valuesMatch, type Tolerance } from '../terms/matching.ts';
import { PatternIndex, sortByOrder } from '../terms/pattern-index.ts';
import type { Value } from '../terms/value.ts';
import { Assumptions, makesAssumptions } from './assumptions.ts';
import { Belief } from './belief.ts';
import { Drives, type Overrule } from './drives.ts';
import type { Goal } from './goal.ts';
import { Goals } from './goals.ts';
import { Inputs } from './inputs.ts';
import { Knowledge } from './knowledge.ts';
import { ModelBase } from './model-base.ts';
import { Model } from './model.ts';
import { Monitors } from './monitors.ts';
import { Publisher } from './publisher.ts';
import { SchemaController } from './schema-controller.ts';
import { instantiated, type Schema } from './schema.ts';
import type { Shortcuts } from './shortcuts/shortcuts.ts';
import { State } from './state.ts';
import { Takers } from './takers.ts';

export interface Axiom {
  readonly order: number;
  readonly payload: Value;
}

/** All reasoning in one group, usually `primary`. It routes each input to the states and models that could use it. */
export class Reasoner implements Router {
  /** The running states by their members, and the running models by L. */
  readonly causes = new PatternIndex<SchemaController>('tolerant');
  /** The running models by R. */
  readonly effects = new PatternIndex<SchemaController>('tolerant');
  readonly controllers = new Map<Value | undefined, SchemaController>();
  /** Told of each real goal, root goals included. */
  readonly onGoal: ((goal: Goal) => void)[] = [];
  /** Told of the target of each goal, simulated ones too, and of each prediction. */
  readonly onTarget: ((target: Claim, isOpen: () => boolean) => void)[] = [];
  readonly self: Value;
  readonly inputs = new Inputs(this);
  readonly takers = new Takers(this);
  readonly monitors = new Monitors(this);
  readonly goals = new Goals(this);
  readonly drives = new Drives(this);
  readonly knowledge: Knowledge;
  readonly publisher: Publisher;
  readonly assumptions: Assumptions;
  readonly base: ModelBase;
  /** Absent unless something wants paths of models cut short. */
  shortcuts: Shortcuts | undefined = undefined;
  private readonly orphanCheck: Reducer = { order: -1, subject: undefined, reduce: () => this.base.deleteOrphans() };

  constructor(
    readonly executive: Executive,
    readonly host: Group,
    readonly secondaryHost: Group | undefined,
    readonly tolerance: Tolerance,
    private readonly axioms: PatternIndex<Axiom>,
    readonly overrules: ReadonlyMap<Value, Overrule>,
  ) {
    this.self = executive.objects.labelled('self') ?? null;
    this.knowledge = new Knowledge(executive, tolerance, (belief) => this.takers.noteArrival(belief));
    this.publisher = new Publisher(executive, host);
    this.assumptions = new Assumptions(this);
    this.base = new ModelBase(this);
    host.routers.push(this);
  }

  get nowUs(): number {
    return this.executive.nowUs;
  }

  /** A model also gets a view in the secondary group, with no activation. */
  addSchema(view: View): SchemaController {
    const schema = view.object.cls.role === 'cst' ? new State(this, view) : new Model(this, view);
    const controller = new SchemaController(schema);
    this.base.add(schema);
    const { secondaryHost } = this;
    if (schema instanceof Model && schema.kind !== 'top-level' && secondaryHost && !view.object.viewIn(secondaryHost)) {
      schema.secondaryView = new View(view.object, secondaryHost, Sync.ONCE, view.ijtUs, 0, Infinity, null);
      schema.secondaryView.controller = controller;
      this.executive.memory.attach(schema.secondaryView);
    }
    return controller;
  }

  /** What the input means. A belief becomes part of the knowledge when it is first seen. */
  admit(input: View): Belief | Goal | undefined {
    const meaning = this.inputs.meaningOf(input.object);
    if (meaning instanceof Belief && meaning.order === 0) {
      this.knowledge.add(meaning);
      if (meaning.footing === 'real') this.assumptions.remember(meaning);
    }
    return meaning;
  }

  route(input: View): readonly Reducer[] {
    const meaning = this.admit(input);
    if (meaning === undefined) return [];
    const reducers = meaning instanceof Belief ? this.routeBelief(meaning) : this.routeGoal(meaning);
    return this.base.hasSuspects ? [this.orphanCheck, ...reducers] : reducers;
  }

  tellOfGoal(goal: Goal): void {
    for (const listener of this.onGoal) listener(goal);
    this.tellOfTarget(goal.target, goal);
  }

  tellOfTarget(target: Claim, owner: Belief | Goal): void {
    for (const listener of this.onTarget) listener(target, () => owner.isValid);
  }

  /** Whether a fact that the seed states as an axiom could fill this pattern. */
  isAxiom(payload: Value): boolean {
    return this.axioms.find(payload).some((axiom) => valuesMatch(axiom.payload, payload, this.tolerance));
  }

  /** The active models, other than top-level ones, whose L or R could match a payload. */
  modelsBy(side: 'causes' | 'effects', payload: Value): Model[] {
    const models: Model[] = [];
    const controllers = (side === 'causes' ? this.causes : this.effects).find(payload);
    for (let i = 0; i < controllers.length; i++) {
      const { schema } = controllers[i]!;
      if (schema instanceof Model && schema.isActive && schema.kind !== 'top-level') models.push(schema);
    }
    return models;
  }

  /** Queues some work behind the reductions that are waiting. */
  later(schema: Schema, work: () => void): void {
    this.executive.scheduler.reductions.push(
      { order: schema.order, subject: schema.object, reduce: work },
      schema.view,
    );
  }

  private routeBelief(belief: Belief): Reducer[] {
    const { payload, footing } = belief;
    if (footing === 'predicted') this.tellOfTarget(belief, belief);
    this.shortcuts?.hear(belief);
    if (footing === 'predicted' && !this.executive.settings.chained_predictions) return [this.monitors];
    const takers: Reducer[] = this.takers.of(payload);
    const assumers = footing === 'real' ? this.effects.find(payload).filter(isAssumer) : undefined;
    const reducers = assumers?.length ? sortByOrder([...new Set(takers.concat(assumers))]) : takers;
    return reducers.toSpliced(0, 0, this.monitors);
  }

  private routeGoal(goal: Goal): Reducer[] {
    this.tellOfGoal(goal);
    const { payload, negated } = goal.target;
    const reducers: Reducer[] = this.effects.find(payload);
    const named = this.controllers.get(instantiated(payload));
    if (named && !reducers.includes(named)) reducers.push(named);
    // Chaining alone cannot tell which change would keep something from being true.
    const avert = (): void => (goal.isTaken ? undefined : this.goals.steering.take(goal));
    if (negated) reducers.push({ order: Infinity, subject: undefined, reduce: avert });
    return sortByOrder(reducers);
  }
}

function isAssumer({ schema }: SchemaController): boolean {
  return schema instanceof Model && makesAssumptions(schema);
}
