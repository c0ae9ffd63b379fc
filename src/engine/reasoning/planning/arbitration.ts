/**
 * What one drive's plan must leave alone for the sake of real goals, and of drives that outrank it.
 *
 * Invariant: among drives that need a plan, outranking is a strict order. So asking for the plans of the drives above
 * comes to an end, and no two drives wait for each other.
 */
import { overlap, type Claim } from '../../terms/claim.ts';
import { agrees, contradicts } from '../../terms/evidence.ts';
import type { DriveRule, Precedence } from '../../trace/decision.ts';
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { targetKey } from '../target-key.ts';
import type { Constraints } from './objective.ts';
import { Pursuit } from './pursuit.ts';
import type { Plan } from './search.ts';
import { footprintOf } from './turns.ts';

export class Arbitration {
  private readonly pursuits = new Map<string, Pursuit>();

  constructor(private readonly reasoner: Reasoner) {}

  /** It is forgotten once the deadline of its latest drive has passed. */
  pursuitOf(model: Model, target: Claim): Pursuit {
    const key = `${model.order} ${targetKey(target)}`;
    const known = this.pursuits.get(key);
    if (known) return known;
    const pursuit = new Pursuit(model, target);
    this.pursuits.set(key, pursuit);
    const sweep = (nowUs: number): number | undefined => {
      if (nowUs <= pursuit.target.beforeUs && !model.isDeleted) return pursuit.target.beforeUs;
      this.pursuits.delete(key);
      return undefined;
    };
    this.reasoner.executive.sweeper.add({ sweep }, target.beforeUs);
    return pursuit;
  }

  /** A drive that is neither secured nor has a plan holds nobody back. */
  constraintsOn(pursuit: Pursuit): Constraints {
    const forbidden = this.reasoner.goals.monitors.underWay().filter((target) => this.competes(target, pursuit));
    const reserved: Claim[] = [];
    const holders = this.reasoner.executive.reporter.trace && new Map<Claim, Precedence>();
    for (const other of this.pursuits.values()) {
      const rule = this.competes(other.target, pursuit) ? this.outranks(other, pursuit) : undefined;
      if (rule === undefined) continue;
      const plan = this.isSecured(other) ? other.plan : this.planOf(other);
      // A drive to avoid something needs no plan while nothing threatens, but no other plan may bring that about.
      if (plan === undefined && !this.isSecured(other) && !other.target.negated) continue;
      if (other.priority > pursuit.priority || this.excludes(other, pursuit)) forbidden.push(other.target);
      const needs = plan && this.isRecent(other) ? footprintOf(plan.situations.flatMap(({ effects }) => effects)) : [];
      reserved.push(...needs);
      if (holders === undefined) continue;
      const precedence = { model: other.model.object.id, rule, priority: other.priority };
      for (const claim of [other.target, ...needs]) holders.set(claim, precedence);
    }
    return { forbidden, reserved, holders };
  }

  private competes(other: Claim, { target }: Pursuit): boolean {
    const { nowUs, tolerance } = this.reasoner;
    return other.beforeUs > nowUs && overlap(other, target) && !agrees(other, target, tolerance);
  }

  /**
   * Among equals a drive that is secured comes first, or the agent would swing between two.
   * @returns the rule by which `other` comes first, if it does
   */
  private outranks(other: Pursuit, pursuit: Pursuit): DriveRule | undefined {
    if (other.priority !== pursuit.priority) return other.priority > pursuit.priority ? 'priority' : undefined;
    if (!this.isRecent(other)) return undefined;
    if (this.isSecured(other)) return 'secured';
    if (other.importance !== pursuit.importance)
      return other.importance > pursuit.importance ? 'importance' : undefined;
    return other.model.order < pursuit.model.order ? 'order' : undefined;
  }

  /** Serving `other` undoes the target of `pursuit`, so the two could only take turns. */
  private excludes(other: Pursuit, { target }: Pursuit): boolean {
    const undoes = (claim: Claim): boolean => contradicts(claim, target, this.reasoner.tolerance);
    return other.target.negated || undoes(other.target) || other.aftermath.some(undoes);
  }

  private isSecured({ isMet, target }: Pursuit): boolean {
    return isMet || (!target.negated && this.reasoner.knowledge.isPredicted(target));
  }

  private isRecent({ raisedUs }: Pursuit): boolean {
    return this.reasoner.nowUs - raisedUs < this.reasoner.executive.scheduler.frameUs;
  }

  /** A drive whose time to commit has not come is asked what it would do. */
  private planOf(pursuit: Pursuit): Plan | undefined {
    if (pursuit.simulation) pursuit.adopt(pursuit.simulation.preview(this.constraintsOn(pursuit)));
    return pursuit.plan;
  }
}
