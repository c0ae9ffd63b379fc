import type { Claim } from '../../terms/claim.ts';
import type { Model } from '../model.ts';
import { traceAssessment } from './drive-events.ts';
import type { Plan } from './search.ts';
import type { Simulation } from './simulation.ts';

/** How often a plan may be just as long as the one before it. */
const MOST_STALLS = 3;

/** What one top-level model is after. It lasts from drive to drive for as long as they ask for the same. */
export class Pursuit {
  /** The activation of the program that raised the latest drive. */
  priority = 0;
  raisedUs = 0;
  isMet = false;
  /** The simulation of the latest drive, until `plan` has been brought up to date from it. */
  simulation: Simulation | undefined;
  plan: Plan | undefined;
  /** What the last committed plan was to leave changed. */
  aftermath: readonly Claim[] = [];
  /** The number of turns in that plan, unless the target has been met since. */
  private lastLength = Infinity;
  private stalls = 0;

  constructor(
    readonly model: Model,
    public target: Claim,
  ) {}

  renew(target: Claim, priority: number): void {
    this.target = target;
    this.priority = priority;
    this.raisedUs = this.model.reasoner.nowUs;
    this.isMet = false;
    this.simulation = undefined;
    this.plan = undefined;
    traceAssessment(this);
  }

  markMet(): void {
    this.isMet = true;
    this.lastLength = Infinity;
    this.stalls = 0;
  }

  adopt(plan: Plan | undefined): void {
    this.simulation = undefined;
    this.plan = plan;
  }

  noteCommitted(plan: Plan): void {
    this.aftermath = plan.situations.at(-1)?.changes ?? [];
    if (plan.situations.length >= this.lastLength) this.stalls++;
    this.lastLength = plan.situations.length;
  }

  /** A preference for direct commands can lead in a circle, or ever further away. So plans have to get shorter. */
  get mostTurns(): number {
    return this.stalls < MOST_STALLS ? this.lastLength : this.lastLength - 1;
  }

  /** Confidence over the time left. */
  get importance(): number {
    return this.target.confidence / Math.max(1, this.target.beforeUs - this.model.reasoner.nowUs);
  }
}
