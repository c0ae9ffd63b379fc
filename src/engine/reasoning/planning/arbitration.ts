/** What one drive's plan must leave alone for the sake of drives that outrank it. */
import { overlap, type Claim } from '../../terms/claim.ts';
import { agrees, contradicts } from '../../terms/evidence.ts';
import type { Belief } from '../belief.ts';
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import type { Plan } from './search.ts';

/** A drive that a top-level model has taken. */
export interface Pursuit {
  readonly model: Model;
  readonly target: Claim;
  readonly priority: number;
  readonly raisedUs: number;
  isMet: boolean;
  plan: Plan | undefined;
  /** The plans committed for this target since it was last met. */
  readonly plansTried: Set<string>;
}

export interface Constraints {
  /** No step may contradict these. */
  readonly forbidden: readonly Claim[];
  /** The first step, which would be taken alongside another plan's, may not contradict these. */
  readonly reserved: readonly Claim[];
}

/**
 * A drive of higher priority is protected until its deadline. Among drives of equal priority that were raised within a
 * frame, the more important keeps what it is working on, and prevails if the two targets exclude each other.
 * A drive that is neither met nor has a plan holds nobody back.
 */
export function constraintsOn(pursuit: Pursuit, all: Iterable<Pursuit>, reasoner: Reasoner): Constraints {
  const { tolerance, nowUs, executive } = reasoner;
  const [forbidden, reserved]: [Claim[], Claim[]] = [[], []];
  for (const other of all) {
    if (!(other.isMet || other.plan) || other.target.beforeUs <= nowUs) continue;
    if (!overlap(other.target, pursuit.target) || agrees(other.target, pursuit.target, tolerance)) continue;
    const isRecent = nowUs - other.raisedUs < executive.scheduler.frameUs;
    const isHigher = other.priority > pursuit.priority;
    if (!isHigher && !(other.priority === pursuit.priority && isRecent && isMoreImportant(other, pursuit, nowUs)))
      continue;
    if (isHigher || contradicts(other.target, pursuit.target, tolerance)) forbidden.push(other.target);
    if (other.plan && !other.isMet && isRecent)
      reserved.push(...other.plan.situations.flatMap(({ effects }) => effects).flatMap(withGrounds));
  }
  return { forbidden, reserved };
}

/** Importance is confidence over the time left. A drive that is met comes first, or the agent would swing between two. */
function isMoreImportant(a: Pursuit, b: Pursuit, nowUs: number): boolean {
  const importance = ({ target }: Pursuit): number => target.confidence / Math.max(1, target.beforeUs - nowUs);
  return a.isMet || (importance(a) - importance(b) || b.model.order - a.model.order) > 0;
}

function withGrounds(belief: Belief): Belief[] {
  const isDerivedHere = belief.original === undefined && (belief.footing !== 'real' || belief.source !== 'input');
  return [belief, ...(isDerivedHere ? belief.from.flatMap(withGrounds) : [])];
}
