/**
 * Runs a whole path of models in one job, forward or backward. What a member concludes goes straight to its neighbour:
 * it gets no view, is not routed, and waits in no queue. Only what leaves the path is injected.
 *
 * Invariant: the members match, compute and are rated as they are outside it, and knowledge, monitors and learning hear
 * of all that they conclude. Guarded by meta/compaction/equivalence.test.ts.
 */
import type { Group } from '../../executive/group.ts';
import type { MemoryObject } from '../../executive/object.ts';
import { factData } from '../../executive/reporter.ts';
import { Sync, View } from '../../executive/view.ts';
import type { Value } from '../../terms/value.ts';
import { COMPACTED } from '../../trace/compaction.ts';
import { Belief, idsOf } from '../belief.ts';
import { instanceOf, type Firing } from '../firing.ts';
import { predictFrom } from '../forward.ts';
import { Goal } from '../goal.ts';
import { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { InnerGoals } from './inner-goals.ts';
import { audienceVersion, isExposed, obstacleOn } from './obstacles.ts';
import type { Shortcuts } from './shortcuts.ts';

/** A prediction, instance or goal that is not injected, and the member that it is for. */
interface Parcel {
  readonly view: View;
  readonly to: Model | undefined;
  /** What rests on it lapses when it does, so its host must count its life. */
  readonly isAged: boolean;
}

export class Generator {
  readonly id: number;
  readonly goals: InnerGoals;
  private readonly positions: ReadonlyMap<Model, number>;
  private readonly audience: readonly Group[];
  private checkedVersion = -1;
  private parcels: Parcel[] = [];
  private isDissolved = false;

  constructor(
    private readonly reasoner: Reasoner,
    private readonly shortcuts: Shortcuts,
    /** In the order that facts flow. */
    readonly path: readonly [Model, ...Model[]],
  ) {
    this.id = reasoner.executive.objects.nextId();
    this.goals = new InnerGoals(reasoner);
    this.positions = new Map(path.map((model, i) => [model, i]));
    this.audience = [...new Set([reasoner.host, ...path.flatMap(({ outputGroups }) => outputGroups)])];
  }

  after(model: Model): Model | undefined {
    return this.path[(this.positions.get(model) ?? Infinity) + 1];
  }

  before(model: Model): Model | undefined {
    return this.path[(this.positions.get(model) ?? 0) - 1];
  }

  /** The member for an effect of another, or of a model outside the path. */
  takerOf({ by }: Belief): Model | undefined {
    return by instanceof Model && this.positions.has(by) ? this.after(by) : this.path[0];
  }

  /** Itself, unless a program or group has come that wants what it keeps to itself. It is then closed. */
  verified(): this | undefined {
    const version = audienceVersion(this.audience);
    const obstacle = version === this.checkedVersion && !isExposed(this.reasoner.host) ? undefined : obstacleOn(this.path);
    this.checkedVersion = version;
    if (obstacle === undefined) return this;
    this.shortcuts.close(this, obstacle);
    return undefined;
  }

  /** Takes a member's prediction. `instance` is there if the input was real. */
  predict(firing: Firing, instance: Belief | undefined): void {
    const { model, input, effect, grant } = firing;
    const { publisher, executive } = this.reasoner;
    const object = this.announce(effect, model);
    const [next, res] = [this.after(model), publisher.lifetime(effect.beforeUs)];
    const isAged = input.source !== 'predicted' || input.by !== this.before(model) || effect.beforeUs < input.beforeUs;
    if (next) this.send(object, effect.confidence, res, next, isAged);
    else publisher.inject(object, effect.confidence, res);
    if (instance === undefined) {
      if (executive.reporter.trace) this.announce(instanceOf(firing), model);
      return;
    }
    // Learning may take the instance for a cause, and the outcome cites the marker.
    const fact = this.announce(instance, model);
    this.send(fact, 1, 1, undefined, false);
    const inputs: Value[] = [input.object ?? null, ...(grant.entry?.marker ? [grant.entry.marker] : [])];
    effect.marker = executive.objects.make('mk.rdx', fact, inputs, [object]);
    effect.marker.note = model;
  }

  /** Takes a member's goal on the effect of the one before it. */
  want(model: Model, goal: Goal): void {
    this.goals.hold(model, goal);
    this.send(goal.object, 1, this.reasoner.publisher.lifetime(goal.target.beforeUs), this.before(model), false);
  }

  /** What is still on its way is injected after all. */
  dissolve(): void {
    this.isDissolved = true;
    this.goals.releaseAll();
  }

  private announce(belief: Belief, model: Model): MemoryObject {
    const { publisher, executive } = this.reasoner;
    const isReal = belief.footing === 'real';
    const object = isReal ? executive.objects.makeFact(belief) : publisher.stamp(publisher.predictionOf(belief, []));
    object.note = belief;
    belief.object = object;
    executive.reporter.trace?.({
      ...(belief.source === 'predicted' ? { kind: 'predicted', silent: false } : { kind: 'model-fired' }),
      by: model.object.id,
      from: idsOf(belief.from),
      fact: factData(object.id, belief),
      footing: belief.basis,
      ...COMPACTED,
    });
    return object;
  }

  /** The job comes after those that are waiting, so the facts of this instant rate the members before they go on. */
  private send(object: MemoryObject, sln: number, res: number, to: Model | undefined, isAged: boolean): void {
    const { host, nowUs } = this.reasoner;
    const view = new View(object, host, Sync.ONCE, nowUs, sln, res, host);
    if (this.parcels.push({ view, to, isAged }) === 1) this.reasoner.later(this.path[0], () => this.run());
  }

  private run(): void {
    for (const parcel of this.parcels) {
      if (this.isDissolved) this.reasoner.executive.memory.inject(parcel.view);
      else if (!parcel.view.object.dead) this.deliver(parcel);
    }
    this.parcels = [];
    this.goals.setTimer();
  }

  private deliver({ view, to, isAged }: Parcel): void {
    const { reasoner } = this;
    const { host, executive } = reasoner;
    if (isAged) {
      executive.objects.register(view.object);
      executive.memory.attach(view);
    }
    if (view.sln <= host.slnThr) return;
    // For a state, model or program that starts later in this frame.
    host.fresh.all.push(view);
    const meaning = reasoner.admit(view);
    if (meaning instanceof Belief) this.deliverBelief(view, meaning, to);
    else if (meaning instanceof Goal && to) this.deliverGoal(meaning, to);
    for (const router of host.routers) {
      if (router !== reasoner) for (const reducer of router.route(view)) reducer.reduce(view);
    }
  }

  private deliverBelief(view: View, belief: Belief, to: Model | undefined): void {
    const { reasoner } = this;
    if (to) {
      reasoner.tellOfTarget(belief, belief);
      this.goals.hear(to, belief);
    }
    reasoner.monitors.reduce(view);
    if (to && belief.isValid) predictFrom(to, belief);
  }

  private deliverGoal(goal: Goal, to: Model): void {
    this.reasoner.tellOfGoal(goal);
    if (goal.isValid) this.reasoner.goals.pursue(to, goal);
  }
}
