/** A top-level model turns a drive into a root goal. One simulation finds a plan, and its first command is committed. */
import { overlap, type Claim } from '../terms/claim.ts';
import { hasRole } from '../terms/value.ts';
import type { Belief } from './belief.ts';
import type { Goal } from './goal.ts';
import { targetKey } from './goals.ts';
import type { Model } from './model.ts';
import { constraintsOn, type Pursuit } from './planning/arbitration.ts';
import { Simulation } from './planning/simulation.ts';
import type { Reasoner } from './reasoner.ts';

/** A root goal that is still being watched. */
interface OpenRoot {
  readonly target: Claim;
  /** A later drive has found a plan for the same target, or the target has been predicted. */
  isHandedOver: boolean;
}

export class Drives {
  /** The latest drive for each top-level model and target. */
  private readonly pursuits = new Map<string, Pursuit>();
  private readonly openRoots = new Map<string, Set<OpenRoot>>();
  private readonly plannedAtOnce = new WeakSet<Goal>();

  constructor(private readonly reasoner: Reasoner) {}

  /** `priority` is the activation of the program that raised the drive. */
  take(model: Model, drive: Goal, priority: number): void {
    const { goals, host, executive, nowUs } = this.reasoner;
    const confidence = drive.target.confidence * model.successRate;
    const isPlain = hasRole(drive.target.payload, 'ent') && !drive.target.negated;
    const bindings = isPlain ? model.matchRight(drive.target) : model.matchInstance(drive.target);
    if (bindings === undefined || confidence <= host.slnThr || !model.code.backward.run(bindings, executive)) return;
    const target = model.left.build(bindings, confidence);
    if (target === undefined) return;

    const evidence = goals.evidence(model, model.left, target);
    const pursuit = this.remember(model, target, priority, evidence === 'for');
    if (evidence !== undefined) this.settleDrive(model, drive, evidence === 'for');
    // A drive to avoid what has already come true has failed, but the agent should still get out of it.
    if (evidence === 'for' || (evidence === 'against' && !target.negated)) return;

    const horizonUs = this.horizonUntil(target.beforeUs);
    const root = goals.make(target, evidence ? undefined : drive, goals.makeSim(0, horizonUs, drive, model));
    root.isSimulated = horizonUs > 0;
    goals.inject(model, root, drive, bindings, 'drive-taken');
    if (evidence === undefined) this.monitor(model, drive, root, pursuit);
    if (horizonUs === 0) return;
    this.reasoner.tellOfGoal(root);
    const simulation = new Simulation(this.reasoner, root, model, horizonUs, pursuit);
    // As an event, so that all that arrives in this instant is known first.
    executive.scheduler.schedule(nowUs, () => simulation.plan());
    executive.scheduler.schedule(nowUs + horizonUs, () => this.commit(simulation, pursuit));
  }

  /** For a goal with no time to simulate that plain chaining cannot serve: something must be undone or averted first. */
  planAtOnce(goal: Goal): void {
    if (this.plannedAtOnce.has(goal)) return;
    this.plannedAtOnce.add(goal);
    new Simulation(this.reasoner, goal, undefined, 1, undefined).commit({ forbidden: [], reserved: [] });
  }

  private horizonUntil(deadlineUs: number): number {
    const { sim_time_horizon_factor, min_sim_time_horizon, max_sim_time_horizon } = this.reasoner.executive.settings;
    const shareUs = Math.round(sim_time_horizon_factor * (deadlineUs - this.reasoner.nowUs));
    return Math.max(0, Math.min(shareUs - min_sim_time_horizon, max_sim_time_horizon));
  }

  private remember(model: Model, target: Claim, priority: number, isMet: boolean): Pursuit {
    const { nowUs, executive } = this.reasoner;
    const key = `${model.order} ${targetKey(target)}`;
    const plansTried = (isMet ? undefined : this.pursuits.get(key)?.plansTried) ?? new Set();
    const pursuit = { model, target, priority, raisedUs: nowUs, isMet, plan: undefined, plansTried };
    this.pursuits.set(key, pursuit);
    const sweep = (atUs: number): number | undefined => {
      if (this.pursuits.get(key) !== pursuit) return undefined;
      return atUs <= target.beforeUs ? target.beforeUs : void this.pursuits.delete(key);
    };
    executive.sweeper.add({ sweep }, target.beforeUs);
    return pursuit;
  }

  private commit(simulation: Simulation, pursuit: Pursuit): void {
    if (!simulation.commit(constraintsOn(pursuit, this.pursuits.values(), this.reasoner))) return;
    for (const root of this.openRoots.get(targetKey(pursuit.target)) ?? []) {
      if (root.target !== pursuit.target && overlap(root.target, pursuit.target)) root.isHandedOver = true;
    }
  }

  /**
   * At its deadline a root goal fails and asserts its opposite, but not if it was handed over: that assertion would be
   * evidence against the later drive. One that is to avoid something has then been met.
   */
  private monitor(model: Model, drive: Goal, root: Goal, pursuit: Pursuit): void {
    const { monitors, publisher } = this.reasoner;
    const { target, object: subject } = root;
    const key = targetKey(target);
    const open: OpenRoot = { target, isHandedOver: false };
    const roots = this.openRoots.get(key) ?? new Set();
    this.openRoots.set(key, roots.add(open));
    const settle = (success: boolean, evidence: Belief | 'absence' | undefined): void => {
      close();
      if (roots.delete(open) && roots.size === 0) this.openRoots.delete(key);
      if (!root.isValid) return;
      pursuit.isMet = success;
      if (success) pursuit.plansTried.clear();
      publisher.settle({ of: 'goal', by: model, subject, target, success, evidence }, model.outputGroups.slice(0, -1));
      this.settleDrive(model, drive, success);
    };
    const close = monitors.open(target, target.beforeUs, {
      hear(belief, isFor) {
        if (belief.footing === 'real') settle(isFor, belief);
        else if (isFor) open.isHandedOver = true;
      },
      timeOut: () => settle(target.negated, target.negated || open.isHandedOver ? undefined : 'absence'),
    });
  }

  private settleDrive(model: Model, { object: subject, target }: Goal, success: boolean): void {
    const outcome = { of: 'drive', by: model, subject, target, success, evidence: undefined } as const;
    this.reasoner.publisher.settle(outcome, model.outputGroups.slice(-1));
  }
}
