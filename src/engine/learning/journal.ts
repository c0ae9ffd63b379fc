/** Remembers where each learned state and model came from, and why the latest candidates were turned down. */
import type { MemoryObject } from '../executive/object.ts';
import { factData, type Reporter } from '../executive/reporter.ts';
import { Belief } from '../reasoning/belief.ts';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import type { Claim } from '../terms/claim.ts';
import { printExpression } from '../terms/print.ts';
import type { ObjectValue } from '../terms/value.ts';
import type { Extractor, FactData, Provenance, Rejection, RejectionReason } from '../trace/event.ts';

/** One try of an extractor. `evidence` ends with what is to be explained. */
export interface Attempt {
  readonly extractor: Extractor;
  readonly evidence: readonly Claim[];
}

export interface Lesson extends Provenance {
  readonly atUs: number;
}

/** A claim that was never an object, such as the instance of a new state, has the id −1. */
function dataOf(claim: Claim): FactData {
  return factData((claim instanceof Belief ? claim.object?.id : undefined) ?? -1, claim);
}

export class Journal {
  /** In the order they were learned. Those that are deleted drop out. */
  readonly lessons = new Map<ObjectValue, Lesson>();
  private rejections: { readonly attempt: Attempt; readonly reason: RejectionReason; readonly atUs: number }[] = [];

  constructor(
    private readonly clock: { readonly nowUs: number },
    private readonly reporter: Reporter,
  ) {}

  learned(object: MemoryObject, { extractor, evidence }: Attempt): void {
    const provenance = { extractor, evidence: evidence.map(dataOf) };
    this.lessons.set(object, { ...provenance, atUs: this.clock.nowUs });
    this.reporter.trace?.({
      kind: 'learned',
      model: object.id,
      name: object.name,
      text: printExpression(object),
      ...provenance,
    });
  }

  reject(attempt: Attempt, reason: RejectionReason): void {
    const kept = LEARNING_LIMITS.rejections;
    this.rejections.push({ attempt, reason, atUs: this.clock.nowUs });
    if (this.rejections.length > 2 * kept) this.rejections = this.rejections.slice(-kept);
    this.reporter.trace?.({ kind: 'rejected', ...rejectionOf(attempt, reason) });
  }

  /** Oldest first. */
  latestRejections(): (Rejection & { readonly atUs: number })[] {
    const latest = this.rejections.slice(-LEARNING_LIMITS.rejections);
    return latest.map(({ attempt, reason, atUs }) => ({ ...rejectionOf(attempt, reason), atUs }));
  }
}

function rejectionOf({ extractor, evidence }: Attempt, reason: RejectionReason): Rejection {
  return { extractor, reason, evidence: evidence.map(dataOf) };
}
