/** Remembers where each learned state and model came from, and why the latest candidates were turned down. */
import type { MemoryObject } from '../executive/object.ts';
import { factData, type Reporter } from '../executive/reporter.ts';
import { Belief } from '../reasoning/belief.ts';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import { makeClaim, type Claim } from '../terms/claim.ts';
import { printExpression } from '../terms/print.ts';
import type { ObjectId, ObjectValue } from '../terms/value.ts';
import type { Extractor, FactData, Provenance, Rejection, RejectionReason } from '../trace/event.ts';

/** One try of an extractor. `evidence` ends with what is to be explained. */
export interface Attempt {
  readonly extractor: Extractor;
  readonly evidence: readonly Claim[];
}

export interface Lesson extends Provenance {
  readonly atUs: number;
}

/** A bare copy of a claim. A belief would keep alive all that it was derived from, and all that followed from it. */
interface Exhibit {
  /** −1 for a claim that was never an object, such as the instance of a new state. */
  readonly id: ObjectId;
  readonly claim: Claim;
}

/** Its evidence is printed only when it is asked for. */
interface Refusal {
  readonly extractor: Extractor;
  readonly reason: RejectionReason;
  readonly exhibits: readonly Exhibit[];
  readonly atUs: number;
}

function exhibitOf(claim: Claim): Exhibit {
  const { negated, payload, afterUs, beforeUs, confidence } = claim;
  const object = claim instanceof Belief ? claim.object : undefined;
  return { id: object?.id ?? -1, claim: makeClaim(negated, payload, afterUs, beforeUs, confidence) };
}

function dataOf({ id, claim }: Exhibit): FactData {
  return factData(id, claim);
}

export class Journal {
  /** In the order they were learned. Those that are deleted drop out. */
  readonly lessons = new Map<ObjectValue, Lesson>();
  private refusals: Refusal[] = [];

  constructor(
    private readonly clock: { readonly nowUs: number },
    private readonly reporter: Reporter,
  ) {}

  learned(object: MemoryObject, { extractor, evidence }: Attempt): void {
    const provenance = { extractor, evidence: evidence.map(exhibitOf).map(dataOf) };
    this.lessons.set(object, { ...provenance, atUs: this.clock.nowUs });
    this.reporter.trace?.({
      kind: 'learned',
      model: object.id,
      name: object.name,
      text: printExpression(object),
      ...provenance,
    });
  }

  reject({ extractor, evidence }: Attempt, reason: RejectionReason): void {
    const kept = LEARNING_LIMITS.rejections;
    const refusal = { extractor, reason, exhibits: evidence.map(exhibitOf), atUs: this.clock.nowUs };
    this.refusals.push(refusal);
    if (this.refusals.length > 2 * kept) this.refusals = this.refusals.slice(-kept);
    this.reporter.trace?.({ kind: 'rejected', ...rejectionOf(refusal) });
  }

  /** Oldest first. */
  latestRejections(): (Rejection & { readonly atUs: number })[] {
    const latest = this.refusals.slice(-LEARNING_LIMITS.rejections);
    return latest.map((refusal) => ({ ...rejectionOf(refusal), atUs: refusal.atUs }));
  }
}

function rejectionOf({ extractor, reason, exhibits }: Refusal): Rejection {
  return { extractor, reason, evidence: exhibits.map(dataOf) };
}
