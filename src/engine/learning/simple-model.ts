/** A model that needs no guards on values: one claim is followed by another after a fixed delay. */
import { payloadOf } from '../reasoning/fact-pattern.ts';
import type { Claim } from '../terms/claim.ts';
import type { Variable } from '../terms/value.ts';
import { variablesOf } from '../terms/variables.ts';
import type { Abstraction } from './abstraction.ts';
import { draftModel, NO_GUARDS, type Draft } from './draft.ts';
import type { Workshop } from './workshop.ts';

/** `lengthenUs` is how much longer the effect lasts than the cause. */
export function draftSequence(
  workshop: Workshop,
  abstraction: Abstraction,
  cause: Claim,
  effect: Claim,
  lengthenUs: number,
): Draft {
  const delayUs = effect.afterUs - cause.afterUs;
  const isSimultaneous = delayUs === 0 && lengthenUs === 0;
  const earlier = isSimultaneous ? abstraction.intervalTimings('') : abstraction.timings('');
  const left = abstraction.pattern(cause.negated, abstraction.payload(cause.payload), earlier);
  const later = isSimultaneous ? earlier : abstraction.intervalTimings('Effect');
  const right = abstraction.pattern(effect.negated, abstraction.payload(effect.payload), later);
  const guards = isSimultaneous ? NO_GUARDS : workshop.guards.delay(earlier, later, delayUs, delayUs + lengthenUs);
  return draftModel([], left, right, guards);
}

export function lengthGapUs(cause: Claim, effect: Claim): number {
  return effect.beforeUs - effect.afterUs - (cause.beforeUs - cause.afterUs);
}

/** The variables of R's payload that L does not bind. */
export function unboundInEffect({ patterns }: Draft): Variable[] {
  const [left = null, right = null] = patterns.map(payloadOf);
  const bound = variablesOf(left);
  return variablesOf(right).filter((variable) => !bound.includes(variable));
}
