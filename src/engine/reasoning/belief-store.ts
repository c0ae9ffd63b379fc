import type { Executive } from '../executive/executive.ts';
import { PatternIndex } from '../terms/pattern-index.ts';
import type { Value } from '../terms/value.ts';
import type { Belief } from './belief.ts';

/** Beliefs by payload. Each is forgotten when it becomes invalid, or once its interval has ended. */
export class BeliefStore {
  private readonly index = new PatternIndex<Belief>('tolerant');

  /** With `hindsightUs`, beliefs are kept for that long past their end, valid or not. */
  constructor(
    private readonly executive: Executive,
    private readonly hindsightUs?: number,
  ) {}

  add(belief: Belief): void {
    const handle = this.index.add(belief.payload, belief);
    const endUs = belief.beforeUs + (this.hindsightUs ?? 0);
    const sweep = (): number | undefined => {
      if (this.keeps(belief)) return endUs;
      this.index.remove(handle, belief);
      return undefined;
    };
    this.executive.sweeper.add({ sweep }, endUs);
  }

  /** Oldest first. Some may not match. */
  find(payload: Value): Belief[] {
    const found = this.index.find(payload);
    return found.length === 0 ? found : found.filter((belief) => this.keeps(belief));
  }

  private keeps(belief: Belief): boolean {
    const { nowUs } = this.executive;
    return this.hindsightUs === undefined
      ? belief.beforeUs >= nowUs && belief.isValid
      : belief.beforeUs + this.hindsightUs >= nowUs;
  }
}
