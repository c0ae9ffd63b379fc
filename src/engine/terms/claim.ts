import { Timestamp } from './time.ts';
import { UNBOXED } from './unboxed.ts';
import { Expression, type Value } from './value.ts';

/** What a `fact` or `|fact` says: that its payload holds, or does not, from `afterUs` until `beforeUs`. */
export interface Claim {
  readonly negated: boolean;
  readonly payload: Value;
  readonly afterUs: number;
  readonly beforeUs: number;
  readonly confidence: number;
}

export function makeClaim(
  negated: boolean,
  payload: Value,
  afterUs: number,
  beforeUs: number,
  confidence: number,
): Claim {
  const claim = { negated, payload, afterUs: UNBOXED, beforeUs: UNBOXED, confidence: UNBOXED };
  claim.afterUs = afterUs;
  claim.beforeUs = beforeUs;
  claim.confidence = confidence;
  return claim;
}

export function claimOf(fact: Value | undefined): Claim | undefined {
  if (!(fact instanceof Expression) || !fact.cls.isFact) return undefined;
  const { members } = fact;
  const confidence = typeof members[3] === 'number' ? members[3] : 1;
  return makeClaim(fact.cls.role === '|fact', members[0] ?? null, usOf(members[1]), usOf(members[2]), confidence);
}

/** Outside programs nothing is evaluated, so a time may be `(_now)`. That is the start of the run. */
function usOf(time: Value | undefined): number {
  return time instanceof Timestamp ? time.us : 0;
}

export function opposite({ negated, payload, afterUs, beforeUs }: Claim, confidence: number): Claim {
  return makeClaim(!negated, payload, afterUs, beforeUs, confidence);
}

/** Intervals that only touch do not overlap. */
export function overlap(a: Claim, b: Claim): boolean {
  return a.afterUs < b.beforeUs && a.beforeUs > b.afterUs;
}

/** A claim is over when its interval ends, but one about a single instant still holds in that instant. */
export function isOver({ afterUs, beforeUs }: Claim, nowUs: number): boolean {
  return afterUs === beforeUs ? beforeUs < nowUs : beforeUs <= nowUs;
}
