/** A top-level model turns a drive into a root goal. One simulation finds a plan, and its first turn is committed. */
import type { Sighting } from '../executive/witness.ts';
import { overlap, type Claim } from '../terms/claim.ts';
import type { Bindings } from '../terms/evaluate.ts';
import { hasRole, type Value } from '../terms/value.ts';
import type { Belief } from './belief.ts';
import { SimMode, type Goal } from './goal.ts';
import type { Model } from './model.ts';
import { Arbitration } from './planning/arbitration.ts';
import type { Pursuit } from './planning/pursuit.ts';
import { Simulation } from './planning/simulation.ts';
import type { Reasoner } from './reasoner.ts';
import { targetKey } from './target-key.ts';

/** What the user has said of a drive. It holds from the next time that the drive is raised. */
export interface Overrule {
  readonly muted: boolean;
  /** In place of the activation of the program that raises it. */
  readonly priority: number | null;
}

/** A root goal that is being watched. */
interface OpenRoot {
  readonly goal: Goal;
  readonly drive: Goal;
  readonly pursuit: Pursuit;
  /** A later drive has found a plan for the same target, or the target has been predicted. */
  isHandedOver: boolean;
}

/** No activation is negative. */
const BELOW_ALL = -1;

export class Drives {
  private readonly arbitration: Arbitration;
  /** By the key of their targets. */
  private readonly openRoots = new Map<string, Set<OpenRoot>>();
  private readonly latestPursuits = new Map<Model, Pursuit>();
  private readonly settled = new WeakSet<Goal>();

  constructor(private readonly reasoner: Reasoner) {
    this.arbitration = new Arbitration(reasoner);
  }

  /** `priority` is the activation of the program that raised the drive. */
  take(model: Model, drive: Goal, priority: number): void {
    const { goals, host, overrules } = this.reasoner;
    const overrule = overrules.get(drive.target.payload);
    if (overrule?.muted) return;
    const confidence = drive.target.confidence * model.successRate;
    const bindings = confidence > host.slnThr ? this.bind(model, drive.target) : undefined;
    const target = bindings && model.left.build(bindings, confidence);
    if (bindings === undefined || target === undefined) return;
    const pursuit = this.arbitration.pursuitOf(model, target);
    pursuit.renew(target, overrule?.priority ?? priority);
    this.latestPursuits.set(model, pursuit);

    const evidence = goals.evidence(model, model.left, target);
    if (evidence !== undefined) this.settleDrive(model, drive, evidence === 'for');
    if (evidence === 'for') return pursuit.markMet();
    // A drive to avoid what has already come true has failed, but the agent should still get out of it.
    if (evidence === 'against' && !target.negated) return;

    const horizonUs = this.horizonUntil(target.beforeUs);
    const sim = goals.objects.makeSim(SimMode.ROOT, horizonUs, drive, model);
    const root = goals.objects.make(target, evidence === undefined ? drive : undefined, sim);
    root.isSimulated = horizonUs > 0;
    goals.objects.inject(model, root, drive, bindings, 'drive-taken');
    if (evidence === undefined) this.monitor({ goal: root, drive, pursuit, isHandedOver: false });
    if (root.isSimulated) this.simulate(root, pursuit, horizonUs);
  }

  /** What is under way for the drive ends with no outcome, and holds no other drive back. */
  abandon(entity: Value): void {
    for (const [model, pursuit] of this.latestPursuits) {
      if (model.payloads[1] !== entity) continue;
      pursuit.priority = BELOW_ALL;
      pursuit.adopt(undefined);
    }
    for (const { drive } of [...this.openRoots.values()].flatMap((roots) => [...roots])) {
      if (drive.target.payload !== entity) continue;
      this.settled.add(drive);
      this.reasoner.executive.memory.kill(drive.object);
    }
  }

  /** A goal on the model's own `imdl` also acts as a drive, and fills its template. */
  private bind(model: Model, drive: Claim): Bindings | undefined {
    const isPlain = hasRole(drive.payload, 'ent') && !drive.negated;
    const bindings = isPlain ? model.matchRight(drive) : model.matchInstance(drive);
    return bindings && model.code.backward.run(bindings, this.reasoner.executive) ? bindings : undefined;
  }

  private horizonUntil(deadlineUs: number): number {
    const { sim_time_horizon_factor, min_sim_time_horizon, max_sim_time_horizon } = this.reasoner.executive.settings;
    const shareUs = Math.round(sim_time_horizon_factor * (deadlineUs - this.reasoner.nowUs));
    return Math.max(0, Math.min(shareUs - min_sim_time_horizon, max_sim_time_horizon));
  }

  /** The plan is made at the end of the horizon, from all that is known by then. */
  private simulate(root: Goal, pursuit: Pursuit, horizonUs: number): void {
    const { executive, nowUs } = this.reasoner;
    const simulation = new Simulation(this.reasoner, root, pursuit.model, horizonUs, pursuit.mostTurns);
    pursuit.simulation = simulation;
    this.reasoner.tellOfGoal(root);
    executive.scheduler.schedule(nowUs + horizonUs, () => {
      const plan = simulation.commit(this.arbitration.constraintsOn(pursuit));
      pursuit.adopt(plan);
      if (plan === undefined) return;
      pursuit.noteCommitted(plan);
      this.handOverTo(root);
    });
  }

  private handOverTo(root: Goal): void {
    for (const open of this.openRoots.get(targetKey(root.target)) ?? []) {
      if (open.goal !== root && overlap(open.goal.target, root.target)) open.isHandedOver = true;
    }
  }

  /**
   * At its deadline a root goal fails and asserts its opposite, but not if it was handed over: that assertion would be
   * evidence against the later drive. One that is to avoid something has then been met.
   */
  private monitor(open: OpenRoot): void {
    const { goal } = open;
    const { target } = goal;
    const key = targetKey(target);
    const roots = this.openRoots.get(key) ?? new Set();
    this.openRoots.set(key, roots.add(open));
    const close = this.reasoner.monitors.open(target, target.beforeUs, {
      hear: (belief, isFor) => {
        open.isHandedOver ||= isFor;
        if (belief.footing !== 'real') return;
        close();
        if (isFor) open.pursuit.markMet();
        this.settleRoot(open, isFor, belief);
      },
      timeOut: () => this.settleRoot(open, target.negated, target.negated || open.isHandedOver ? undefined : 'absence'),
      isObsolete: () => !goal.isValid && (this.settled.has(open.drive) || open.pursuit.target !== target),
      onClosed: () => {
        roots.delete(open);
        if (roots.size === 0) this.openRoots.delete(key);
      },
    });
  }

  private settleRoot(open: OpenRoot, success: boolean, evidence: Belief | 'absence' | undefined): void {
    const { object: subject, target, isValid } = open.goal;
    const { model } = open.pursuit;
    if (!isValid) return this.settleDrive(model, open.drive, success);
    const outcome = { of: 'goal', by: model, subject, target, success, evidence } as const;
    this.reasoner.publisher.settle(outcome, model.outputGroups.slice(0, -1));
    this.settleDrive(model, open.drive, success);
  }

  /**
   * A drive has one outcome, from the first of its top-level models to have one. If its view has ended, programs can no
   * longer be told, but the trace still is.
   */
  private settleDrive(model: Model, drive: Goal, success: boolean): void {
    if (this.settled.has(drive)) return;
    this.settled.add(drive);
    const { publisher } = this.reasoner;
    const { object: subject, target } = drive;
    if (!success) this.reasoner.executive.witness?.(failureOf(model, target));
    const outcome = { of: 'drive', by: model, subject, target, success, evidence: undefined } as const;
    if (drive.isValid) publisher.settle(outcome, model.outputGroups.slice(-1));
    else publisher.traceOutcome(outcome);
  }
}

function failureOf(model: Model, drive: Claim): Sighting {
  const bindings = model.bindingsWith(model.newBindings(), model.right, drive);
  return model.sighting('drive-failed', bindings, [drive], model.left.build(bindings, drive.confidence) ?? drive);
}
