/**
 * Runs a whole path of models in one job, forward or backward. What a member concludes goes straight to its neighbour:
 * it is not built as an object, is not routed, and waits in no queue. Only what leaves the path is injected.
 *
 * Invariant: the members match, compute and are rated as they are outside it, and knowledge holds all that they
 * would conclude. Guarded by meta/compaction/equivalence.test.ts.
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
import type { PredictionOutcome } from '../prediction.ts';
import type { Outcome } from '../publisher.ts';
import type { Reasoner } from '../reasoner.ts';
import { InnerGoals } from './inner-goals.ts';
import { audienceOf, audienceVersion, isExposed, isOutcomeRead, obstacleOn } from './obstacles.ts';
import { lodge, Shell } from './shell.ts';
import type { Shortcuts } from './shortcuts.ts';
import { StandingTails } from './standing.ts';

/** A prediction, instance or goal that is not injected, and the member that it is for. */
interface Parcel {
  readonly view: View;
  readonly to: Model | undefined;
}

/** What has been delivered since an update of the host, and the steps that stood instead. */
interface Fresh {
  readonly update: number;
  readonly views: View[];
  readonly standing: (readonly Firing[])[];
}

export class PathGenerator {
  readonly id: number;
  readonly goals: InnerGoals;
  private readonly positions: ReadonlyMap<Model, number>;
  private readonly audience: readonly Group[];
  private readonly tails: StandingTails;
  private checkedVersion = -1;
  /** Some program may read the `mk.rdx` that the outcome of a prediction cites. */
  private needsMarkers = true;
  private parcels: Parcel[] = [];
  private fresh: Fresh = { update: -1, views: [], standing: [] };
  private isDissolved = false;

  constructor(
    private readonly reasoner: Reasoner,
    private readonly shortcuts: Shortcuts,
    /** In the order that facts flow. */
    readonly path: readonly [Model, ...Model[]],
  ) {
    this.id = reasoner.executive.objects.nextId();
    this.goals = new InnerGoals(reasoner);
    this.tails = new StandingTails(path);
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
    const { model, effect } = firing;
    const { publisher, executive } = this.reasoner;
    const next = this.after(model);
    const res = publisher.lifetimeOf(effect);
    const object =
      next && !this.needsView(firing, res) ? this.shellOf(effect) : publisher.stamp(publisher.predictionOf(effect, []));
    this.tell(model, effect, object);
    if (next) this.send(object, effect.confidence, res, next);
    else publisher.inject(object, effect.confidence, res);
    if (instance) this.noteFiring(firing, instance, object);
    else if (executive.reporter.trace) this.showFiring(firing);
  }

  /**
   * Takes the outcome of a member's prediction. Where no program reads it, it is handed to the auto-focus unbuilt.
   * @returns whether it has been told
   */
  settle(outcome: Outcome, record: PredictionOutcome): boolean {
    const { executive, publisher, host, nowUs } = this.reasoner;
    const { model, effect } = record.prediction.firing;
    const { subject } = outcome;
    if (!record.success || record.evidence === undefined || this.after(model) === undefined) return false;
    this.tails.confirm(effect, record.evidence, nowUs);
    if (this.needsMarkers) return false;
    publisher.traceOutcome(outcome);
    const evidence = record.evidence.object ?? null;
    const object = Shell.stamp(executive, () => executive.objects.inline('success', subject, evidence, null));
    object.note = record;
    for (const group of model.outputGroups.filter(({ isOpen, slnThr }) => isOpen && slnThr < 1)) {
      const view = new View(object, group, Sync.ONCE, nowUs, 1, 1, host);
      for (const program of group.programs.find(object)) {
        executive.meter.spend(WORK_COSTS.reduction);
        executive.scheduler.reductions.push(program, view);
      }
    }
    return true;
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
    const { host, nowUs } = this.reasoner;
    this.isDissolved = true;
    this.goals.releaseAll();
    if (this.fresh.update !== host.updates) return;
    const stood = new Set(this.fresh.standing.flat().map(({ effect }) => effect));
    const views = this.fresh.views.filter(({ object: { note } }) => !(note instanceof Belief && stood.has(note)));
    for (const { object } of stood) if (object) views.push(new View(object, host, Sync.ONCE, nowUs, 1, 1, host));
    for (const view of views) {
      Shell.open(view.object);
      host.fresh.all.push(view);
    }
  }

  /** A prediction ends with its monitor, or lapses with those before it. Only one that could end sooner needs a view. */
  private needsView({ model, input, effect }: Firing, res: number): boolean {
    const { publisher, host, tolerance } = this.reasoner;
    if (input.footing === 'real') return res <= publisher.updatesUntil(effect.beforeUs + tolerance.timeUs, host);
    return input.source !== 'predicted' || input.by !== this.before(model) || effect.beforeUs < input.beforeUs;
  }

  private shellOf(belief: Belief): Shell {
    const { executive, publisher } = this.reasoner;
    return Shell.stamp(executive, () => publisher.predictionOf(belief, []));
  }

  private showFiring(firing: Firing): void {
    const shown = instanceOf(firing);
    this.tell(firing.model, shown, this.shellOf(shown));
  }

  /** Learning may take the instance for a cause. */
  private noteFiring({ model, input, effect, grant }: Firing, instance: Belief, prediction: MemoryObject): void {
    const { executive } = this.reasoner;
    const fact = new Shell(executive, () => instance);
    this.tell(model, instance, fact);
    this.send(fact, 1, 1, undefined);
    if (!this.needsMarkers) return;
    Shell.open(fact);
    Shell.open(prediction);
    const inputs = [input.object ?? null, ...(grant.entry?.marker ? [grant.entry.marker] : [])];
    effect.marker = executive.objects.make('mk.rdx', fact, inputs, [prediction]);
    effect.marker.note = model;
  }

  private tell(model: Model, belief: Belief, object: MemoryObject): void {
    object.note = belief;
    belief.object = object;
    this.trace(model, belief, object.id);
  }

  private trace(model: Model, belief: Belief, id: number): void {
    this.reasoner.executive.reporter.trace?.({
      ...(belief.source === 'predicted' ? { kind: 'predicted', silent: false } : { kind: 'model-fired' }),
      by: model.object.id,
      from: idsOf(belief.from),
      fact: factData(id, belief),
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
    if (this.fresh.update !== host.updates) this.fresh = { update: host.updates, views: [], standing: [] };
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
    if (!(view.object instanceof Shell)) lodge(executive, view);
    if (view.sln <= host.slnThr) return;
    this.fresh.views.push(view);
    const meaning = reasoner.admit(view);
    if (meaning instanceof Belief) this.spread(view, meaning, to);
    else if (meaning) reasoner.tellOfGoal(meaning);
    if (to && meaning?.isValid === true && !(meaning instanceof Belief && this.letStand(meaning)))
      this.step(to, meaning);
    for (const router of host.routers) {
      if (router !== reasoner) for (const reducer of router.route(view)) reducer.reduce(view);
    }
  }

  /** @returns whether what follows from the prediction stands already */
  private letStand(prediction: Belief): boolean {
    const { reasoner } = this;
    const steps = this.tails.adopt(prediction, reasoner.nowUs);
    const last = steps?.at(-1);
    if (steps === undefined || last === undefined) return false;
    // Whoever works on what leaves the path gets it anew, as they would without.
    const audience = audienceOf(reasoner, last.effect);
    const isRenewed = audience === 'workers';
    const standing = isRenewed ? steps.slice(0, -1) : steps;
    this.fresh.standing.push(standing);
    if (reasoner.executive.reporter.trace || reasoner.executive.witness) for (const step of standing) this.retell(step);
    // A drive that was raised since it was first made has yet to hear of it.
    const view = audience === 'drives' ? last.effect.object?.viewIn(reasoner.host) : undefined;
    if (view) reasoner.monitors.reduce(view);
    if (!isRenewed) return true;
    last.effect.isWithdrawn = true;
    this.step(last.model, standing.at(-1)?.effect ?? prediction);
    return true;
  }

  /** The trace and the debugger hear of a step that stands as if it had been taken again. */
  private retell(firing: Firing): void {
    const { model, bindings, effect } = firing;
    const { witness, objects, reporter } = this.reasoner.executive;
    witness?.(model.sighting('predicted', bindings, effect.from, effect));
    if (reporter.trace === undefined) return;
    if (effect.object instanceof Shell) this.tell(model, effect, this.shellOf(effect));
    else this.trace(model, effect, objects.nextId());
    this.showFiring(firing);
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
