/**
 * Runs a whole path of models in one job, forward or backward. What a member concludes goes straight to its neighbour:
 * it is not built as an object, is not routed, and waits in no queue. Only what leaves the path is injected.
 *
 * Invariant: the members match, compute and are rated as they are outside it, and knowledge, monitors and learning hear
 * of all that they conclude. Guarded by meta/compaction/equivalence.test.ts.
 */
import type { Group } from '../../executive/group.ts';
import type { MemoryObject } from '../../executive/object.ts';
import { factData } from '../../executive/reporter.ts';
import { Sync, View } from '../../executive/view.ts';
import { WORK_COSTS } from '../../settings/work-costs.ts';
import type { Claim } from '../../terms/claim.ts';
import { COMPACTED } from '../../trace/compaction.ts';
import { Belief, idsOf } from '../belief.ts';
import { instanceOf, type Firing } from '../firing.ts';
import { predictFrom } from '../forward.ts';
import { Goal, SimMode } from '../goal.ts';
import { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { InnerGoals } from './inner-goals.ts';
import { audienceVersion, isExposed, isOutcomeRead, obstacleOn } from './obstacles.ts';
import { Shell } from './shell.ts';
import type { Shortcuts } from './shortcuts.ts';

/** A prediction, instance or goal that is not injected, and the member that it is for. */
interface Parcel {
  readonly view: View;
  readonly to: Model | undefined;
}

export class PathGenerator {
  readonly id: number;
  readonly goals: InnerGoals;
  private readonly positions: ReadonlyMap<Model, number>;
  private readonly audience: readonly Group[];
  private checkedVersion = -1;
  /** Some program may read the `mk.rdx` that the outcome of a prediction cites. */
  private needsMarkers = true;
  private parcels: Parcel[] = [];
  /** What has been delivered since an update of the host. */
  private fresh = { update: -1, views: [] as View[] };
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
    const position = this.positions.get(model) ?? 0;
    return position > 0 ? this.path[position - 1] : undefined;
  }

  /** The member for an effect of another, or of a model outside the path. */
  takerOf({ by }: Belief): Model | undefined {
    return by instanceof Model && this.positions.has(by) ? this.after(by) : this.path[0];
  }

  /** Itself, unless a program or group has come that wants what it keeps to itself. It is then closed. */
  verified(): this | undefined {
    const version = audienceVersion(this.audience);
    if (version === this.checkedVersion && !isExposed(this.reasoner.host)) return this;
    this.checkedVersion = version;
    this.needsMarkers = this.path.some(isOutcomeRead);
    const obstacle = obstacleOn(this.path);
    if (obstacle) this.shortcuts.close(this, obstacle);
    return obstacle ? undefined : this;
  }

  /** Takes a member's prediction. `instance` is there if the input was real. */
  predict(firing: Firing, instance: Belief | undefined): void {
    const { model, input, effect } = firing;
    const { publisher, executive } = this.reasoner;
    const next = this.after(model);
    // A prediction lapses with those before it, so only one that could lapse first needs a life of its own.
    const isLasting =
      input.source === 'predicted' && input.by === this.before(model) && effect.beforeUs >= input.beforeUs;
    const object =
      next && isLasting
        ? Shell.stamp(executive, () => publisher.predictionOf(effect, []))
        : publisher.stamp(publisher.predictionOf(effect, []));
    this.tell(model, effect, object);
    const res = publisher.lifetimeOf(effect);
    if (next) this.send(object, effect.confidence, res, next);
    else publisher.inject(object, effect.confidence, res);
    if (instance) this.noteFiring(firing, instance, object);
    else if (executive.reporter.trace) {
      const shown = instanceOf(firing);
      this.tell(
        model,
        shown,
        Shell.stamp(executive, () => publisher.predictionOf(shown, [])),
      );
    }
  }

  /**
   * Whether a member's goal can stay inside. Any model may have a way to keep something from being true, and a goal whose
   * view could end before its deadline needs that view.
   */
  canKeep(model: Model, { negated, beforeUs }: Claim): boolean {
    const { publisher, host } = this.reasoner;
    const isLasting = publisher.lifetime(beforeUs) >= Math.max(2, publisher.updatesUntil(beforeUs, host));
    return this.before(model) !== undefined && !negated && isLasting;
  }

  /** A member's goal on the effect of the one before it. Its `sim` names the goal with which the path was entered. */
  want(model: Model, cause: Claim, parent: Goal): Goal {
    const { goals, publisher, executive, nowUs } = this.reasoner;
    const object = Shell.stamp(executive, () =>
      goals.objects.goalOn(cause, goals.objects.makeSim(SimMode.ROOT, 0, outermost(parent), undefined, nowUs)),
    );
    const goal = new Goal(cause, object, parent);
    this.goals.hold(model, goal);
    this.send(object, 1, publisher.lifetime(cause.beforeUs), this.before(model));
    return goal;
  }

  /** What is on its way is injected after all. What starts in this frame is offered what it would have been. */
  dissolve(): void {
    const { host } = this.reasoner;
    this.isDissolved = true;
    this.goals.releaseAll();
    for (const view of this.fresh.update === host.updates ? this.fresh.views : []) {
      Shell.open(view.object);
      host.fresh.all.push(view);
    }
  }

  /** Learning may take the instance for a cause. */
  private noteFiring({ model, input, effect, grant }: Firing, instance: Belief, prediction: MemoryObject): void {
    const { executive } = this.reasoner;
    const fact = new Shell(executive, () => instance);
    this.tell(model, instance, fact);
    this.send(fact, 1, 1, undefined);
    if (!this.needsMarkers) return;
    Shell.open(fact);
    const inputs = [input.object ?? null, ...(grant.entry?.marker ? [grant.entry.marker] : [])];
    effect.marker = executive.objects.make('mk.rdx', fact, inputs, [prediction]);
    effect.marker.note = model;
  }

  private tell(model: Model, belief: Belief, object: MemoryObject): void {
    object.note = belief;
    belief.object = object;
    this.reasoner.executive.reporter.trace?.({
      ...(belief.source === 'predicted' ? { kind: 'predicted', silent: false } : { kind: 'model-fired' }),
      by: model.object.id,
      from: idsOf(belief.from),
      fact: factData(object.id, belief),
      footing: belief.basis,
      ...COMPACTED,
    });
  }

  /** The job comes after those that are waiting, so the facts of this instant rate the members before they go on. */
  private send(object: MemoryObject, sln: number, res: number, to: Model | undefined): void {
    const { host, nowUs } = this.reasoner;
    const view = new View(object, host, Sync.ONCE, nowUs, sln, res, host);
    if (this.parcels.push({ view, to }) === 1) this.reasoner.later(this.path[0], () => this.run());
  }

  private run(): void {
    const { host, executive } = this.reasoner;
    if (this.fresh.update !== host.updates) this.fresh = { update: host.updates, views: [] };
    for (const { view, to } of this.parcels) {
      if (view.object.dead) continue;
      if (this.isDissolved) {
        Shell.open(view.object);
        executive.memory.inject(view);
      } else this.deliver(view, to);
    }
    this.parcels = [];
    this.goals.setTimer();
  }

  private deliver(view: View, to: Model | undefined): void {
    const { reasoner } = this;
    const { host, executive } = reasoner;
    if (!(view.object instanceof Shell)) {
      executive.objects.register(view.object);
      executive.reporter.show(view.object, view);
      executive.memory.attach(view);
    }
    if (view.sln <= host.slnThr) return;
    this.fresh.views.push(view);
    const meaning = reasoner.admit(view);
    if (meaning instanceof Belief) this.spread(view, meaning, to);
    else if (meaning) reasoner.tellOfGoal(meaning);
    if (to && meaning?.isValid === true) this.step(to, meaning);
    for (const router of host.routers) {
      if (router !== reasoner) for (const reducer of router.route(view)) reducer.reduce(view);
    }
  }

  private spread(view: View, belief: Belief, to: Model | undefined): void {
    if (to) {
      this.reasoner.tellOfTarget(belief, belief);
      this.goals.hear(to, belief);
    }
    this.reasoner.monitors.reduce(view);
  }

  /** It is put down to the member, at the price of any other reduction. */
  private step(model: Model, input: Belief | Goal): void {
    const { goals, host, executive } = this.reasoner;
    const { meter } = executive;
    meter.enter?.({ activity: 'reduction', subject: model.object, group: host, input: input.object });
    meter.spend(WORK_COSTS.reduction);
    if (input instanceof Belief) predictFrom(model, input);
    else goals.pursue(model, input);
    meter.leave?.();
  }
}

function outermost(inner: Goal): Goal {
  let goal = inner;
  while (goal.object instanceof Shell && goal.parent) goal = goal.parent;
  return goal;
}
