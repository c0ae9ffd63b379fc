/** A top-level model turns a drive into a root goal. One simulation finds a plan, and its first turn is committed. */
import type { Sighting } from '../executive/witness.ts';
import { effectOf } from '../settings/countermeasures.ts';
import { overlap, type Claim } from '../terms/claim.ts';
import type { Bindings } from '../terms/evaluate.ts';
import { hasRole, type Value } from '../terms/value.ts';
import type { Belief } from './belief.ts';
import { DriveTally } from './drive-tally.ts';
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

/** A drive that is switched off, until it is taken up again or has its outcome. */
interface Shed {
  readonly model: Model;
  readonly drive: Goal;
  readonly priority: number;
  readonly close: () => void;
}

/** No activation is negative. */
const BELOW_ALL = -1;

export class Drives {
  readonly tally = new DriveTally();
  private readonly shed = new Set<Shed>();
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
    this.tally.noteRaised(drive, overrule?.priority ?? priority);
    const confidence = drive.target.confidence * model.successRate;
    const bindings = confidence > host.slnThr ? this.bind(model, drive.target) : undefined;
    const target = bindings && model.left.build(bindings, confidence);
    if (bindings === undefined || target === undefined) return;
    if (this.isSwitchedOff(drive, priority)) return this.putAside(model, drive, priority, target);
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
    for (const { drive } of [...this.openRoots.values(), this.shed].flatMap((open) => [...open])) {
      if (drive.target.payload !== entity) continue;
      this.settled.add(drive);
      this.reasoner.executive.memory.kill(drive.object);
    }
  }

  /** Takes up the drives that are no longer switched off. */
  resume(): void {
    for (const { model, drive, priority, close } of this.shed) {
      if (this.isSwitchedOff(drive, priority) || !drive.isValid || !model.isActive) continue;
      close();
      this.reasoner.later(model, () => this.take(model, drive, priority));
    }
  }

  /** Never a drive of the highest priority that there has been. */
  private isSwitchedOff({ target }: Goal, ownPriority: number): boolean {
    const { executive, overrules } = this.reasoner;
    if (executive.levels.drives === 0) return false;
    const priority = overrules.get(target.payload)?.priority ?? ownPriority;
    const { highestPriority } = this.tally;
    return priority < highestPriority && priority <= highestPriority * effectOf('drives', executive.levels);
  }

  /** Nothing is done for the drive, but it still gets its outcome, on which its program may wait to raise it again. */
  private putAside(model: Model, drive: Goal, priority: number, target: Claim): void {
    const { goals, monitors, executive } = this.reasoner;
    const evidence = goals.evidence(model, model.left, target);
    if (evidence !== undefined) return this.settleDrive(model, drive, evidence === 'for');
    this.tally.noteShed(drive);
    executive.reporter.trace?.({ kind: 'drive-shed', by: model.object.id, from: [drive.object.id], priority });
    const close = monitors.open(target, target.beforeUs, {
      hear: ({ footing }, isFor) => {
        if (footing !== 'real') return;
        close();
        this.settleDrive(model, drive, isFor);
      },
      timeOut: () => this.settleDrive(model, drive, target.negated),
      isObsolete: () => !drive.isValid,
      onClosed: () => this.shed.delete(shed),
    });
    const shed: Shed = { model, drive, priority, close };
    this.shed.add(shed);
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
    const horizonUs = Math.max(0, Math.min(shareUs - min_sim_time_horizon, max_sim_time_horizon));
    return Math.ceil(horizonUs * effectOf('horizon', this.reasoner.executive.levels));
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
    this.tally.count(drive, success ? 'met' : 'missed');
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
