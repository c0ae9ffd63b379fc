/**
 * Lets through only the inputs that bear on a goal or a prediction: those that share a value with one, and those that
 * are about what one is about. The values of the latter then count too, since a goal may leave its object open.
 */
import type { Executive } from '../executive/executive.ts';
import type { Reasoner } from '../reasoning/reasoner.ts';
import type { Claim } from '../terms/claim.ts';
import { subjectOf } from '../terms/evidence.ts';
import { keyOf, valuesMatch, type Tolerance } from '../terms/matching.ts';
import { PatternIndex } from '../terms/pattern-index.ts';
import { hasRole, type Value } from '../terms/value.ts';
import { hashesNear, hashOf, valuesOf } from './values.ts';

/** A goal or prediction. It holds attention until a frame after its end, so that its outcome can be learned from. */
interface Focus {
  readonly order: number;
  readonly target: Claim;
  readonly subject: Value;
  readonly isOpen: () => boolean;
  wasOpen: boolean;
}

interface Refused {
  readonly payload: Value;
  readonly admit: () => void;
  readonly atUs: number;
}

export class Attention {
  private readonly focuses = new Map<string, Focus>();
  private subjects = new PatternIndex<Focus>('tolerant');
  private values = new Set<unknown>();
  /** This frame's inputs that nothing has wanted yet. A goal often comes a moment after the facts that it needs. */
  private refused: Refused[] = [];
  private isReviewDue = false;

  private readonly executive: Executive;
  private readonly tolerance: Tolerance;

  constructor({ executive, tolerance, onTarget }: Reasoner) {
    this.executive = executive;
    this.tolerance = tolerance;
    onTarget.push((target, isOpen) => this.attendTo(target, isOpen));
    executive.sweeper.add({ sweep: (nowUs) => this.nextFrame(nowUs) }, 0);
  }

  /** Calls `admit` now, later in this frame, or never. */
  filter(payload: Value, admit: () => void): void {
    if (this.isRelevant(payload)) admit();
    else this.refused.push({ payload, admit, atUs: this.executive.nowUs });
  }

  private attendTo(target: Claim, isOpen: () => boolean): void {
    const key = keyOf(target.payload);
    const isNew = !this.focuses.has(key);
    const focus = { order: this.focuses.size, target, subject: subjectOf(target.payload), isOpen, wasOpen: true };
    this.focuses.set(key, focus);
    if (isNew) this.file(focus);
  }

  private file(focus: Focus): void {
    this.subjects.add(focus.subject, focus);
    this.addValues(valuesOf(focus.target.payload));
    this.reviewSoon();
  }

  private addValues(values: readonly Value[]): void {
    const { size } = this.values;
    for (const value of values) this.values.add(hashOf(value, this.tolerance));
    if (this.values.size > size) this.reviewSoon();
  }

  private isRelevant(payload: Value): boolean {
    const values = valuesOf(payload);
    const isWanted = this.subjects.find(payload).some(({ subject }) => valuesMatch(subject, payload, this.tolerance));
    // Only its entities: a number such as 0 would let in whatever else happens to be 0.
    if (isWanted) this.addValues(values.filter((value) => hasRole(value, 'ent')));
    return isWanted || values.some((value) => hashesNear(value, this.tolerance).some((hash) => this.values.has(hash)));
  }

  private reviewSoon(): void {
    if (this.isReviewDue || this.refused.length === 0) return;
    this.isReviewDue = true;
    this.executive.scheduler.schedule(this.executive.nowUs, () => {
      const { refused } = this;
      this.refused = [];
      this.isReviewDue = false;
      const known = this.values.size;
      for (const input of refused) {
        if (this.isRelevant(input.payload)) input.admit();
        else this.refused.push(input);
      }
      if (this.values.size > known) this.reviewSoon();
    });
  }

  /** @returns when to be called again */
  private nextFrame(nowUs: number): number {
    const { frameUs } = this.executive.scheduler;
    this.refused = this.refused.filter(({ atUs }) => nowUs - atUs < frameUs);
    this.subjects = new PatternIndex('tolerant');
    this.values = new Set();
    for (const [key, focus] of this.focuses) {
      if (focus.wasOpen) this.file(focus);
      else this.focuses.delete(key);
      focus.wasOpen = focus.target.beforeUs > nowUs && focus.isOpen();
    }
    return nowUs;
  }
}
