import { makeClaim, type Claim } from '../terms/claim.ts';
import type { Bindings } from '../terms/evaluate.ts';
import {
  compileBuilder,
  compileMatcher,
  narrow,
  type Builder,
  type Matcher,
  type Tolerance,
} from '../terms/matching.ts';
import { Timestamp } from '../terms/time.ts';
import { Expression, Variable, Wildcard, type Value } from '../terms/value.ts';
import { variablesOf } from '../terms/variables.ts';

/** The payload of a pattern of a state or model. What is no fact has none, and matches nothing. */
export function payloadOf(pattern: Value | undefined): Value {
  return pattern instanceof Expression && pattern.cls.isFact ? (pattern.members[0] ?? null) : null;
}

export function isNegated(pattern: Value | undefined): boolean {
  return pattern instanceof Expression && pattern.cls.role === '|fact';
}

/** One pattern of a state or model, as closures. Its confidence is ignored. */
export class FactPattern {
  readonly negated: boolean;
  readonly matchPayload: Matcher;
  readonly buildPayload: Builder;
  readonly payloadSlots: readonly number[];
  /** Where the bindings hold its interval. A timing that is no variable gets a slot of its own. */
  readonly afterSlot: number;
  readonly beforeSlot: number;
  private readonly writtenTimes: readonly Value[];

  constructor(pattern: Value, spareSlot: () => number) {
    const [, after = Wildcard.ONE, before = Wildcard.ONE] = pattern instanceof Expression ? pattern.members : [];
    this.negated = isNegated(pattern);
    this.matchPayload = compileMatcher(payloadOf(pattern));
    this.buildPayload = compileBuilder(payloadOf(pattern));
    this.payloadSlots = variablesOf(payloadOf(pattern)).map(({ index }) => index);
    this.afterSlot = after instanceof Variable ? after.index : spareSlot();
    this.beforeSlot = before instanceof Variable ? before.index : spareSlot();
    this.writtenTimes = [after, before];
  }

  setInterval(bindings: Bindings, afterUs: number, beforeUs: number): void {
    bindings[this.afterSlot] = new Timestamp(afterUs);
    bindings[this.beforeSlot] = new Timestamp(beforeUs);
  }

  /** Takes the claim's interval and matches its payload, whatever its sign. */
  match(claim: Claim, bindings: Bindings, tolerance: Tolerance): boolean {
    this.setInterval(bindings, claim.afterUs, claim.beforeUs);
    return this.matchPayload(claim.payload, bindings, tolerance);
  }

  narrow(bindings: Bindings, afterUs: number, beforeUs: number): boolean {
    return narrow(bindings, this.afterSlot, this.beforeSlot, afterUs, beforeUs);
  }

  /** Nothing, if either timing is unknown. `payload` replaces the pattern's own. */
  build(bindings: Bindings, confidence: number, payload?: Value): Claim | undefined {
    const after = bindings[this.afterSlot] ?? this.writtenTimes[0];
    const before = bindings[this.beforeSlot] ?? this.writtenTimes[1];
    if (!(after instanceof Timestamp && before instanceof Timestamp)) return undefined;
    return makeClaim(this.negated, payload ?? this.buildPayload(bindings), after.us, before.us, confidence);
  }
}
