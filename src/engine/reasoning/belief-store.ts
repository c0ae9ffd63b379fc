import type { Executive } from '../executive/executive.ts';
import { isOver } from '../terms/claim.ts';
import { PatternIndex, type IndexNode } from '../terms/pattern-index.ts';
import type { Value } from '../terms/value.ts';
import type { Footing } from '../trace/event.ts';
import type { Belief } from './belief.ts';

/** Taking one belief out of a list costs its length, so longer lists are thinned in batches. */
const SHORT_LIST = 256;

/** Beliefs by payload. Each is forgotten when it becomes invalid, or once its interval has ended. */
export class BeliefStore {
  private readonly index = new PatternIndex<Belief>('tolerant');
  /** Those that wait for their batch. No lookup returns them. */
  private readonly lapsed = new Map<IndexNode<Belief>, Set<Belief>>();

  /** With `hindsightUs`, beliefs are kept for that long past their end, valid or not. */
  constructor(
    private readonly executive: Executive,
    private readonly hindsightUs?: number,
  ) {}

  add(belief: Belief): void {
    const handle = this.index.add(belief.payload, belief);
    const endUs = belief.beforeUs + (this.hindsightUs ?? 0);
    // A large cascade lapses as a whole, long before the times that it is about.
    const isFleeting = belief.cascade?.isLarge === true;
    const sweep = (nowUs: number): number | undefined => {
      if (this.keeps(belief)) return isFleeting ? nowUs : endUs;
      this.forget(handle, belief);
      belief.cascade?.release(belief);
      return undefined;
    };
    this.executive.sweeper.add({ sweep }, isFleeting ? this.executive.nowUs : endUs);
  }

  /** Oldest first. Some may not match. */
  find(payload: Value): Belief[] {
    const found = this.index.find(payload);
    let kept = 0;
    for (let i = 0; i < found.length; i++) if (this.keeps(found[i]!)) found[kept++] = found[i]!;
    return firstOf(found, kept);
  }

  /** The same, without those whose time is over or that have another footing. */
  current(payload: Value, footing?: Footing): Belief[] {
    const { nowUs } = this.executive;
    const found = this.index.find(payload);
    let kept = 0;
    for (let i = 0; i < found.length; i++) {
      const belief = found[i]!;
      const fits = belief.footing === (footing ?? belief.footing) && !isOver(belief, nowUs);
      if (fits && this.keeps(belief)) found[kept++] = belief;
    }
    return firstOf(found, kept);
  }

  /** The test comes first, since it takes a walk down a belief's grounds to tell whether it is kept. */
  some(payload: Value, test: (belief: Belief) => boolean): boolean {
    return this.index.find(payload).some((belief) => test(belief) && this.keeps(belief));
  }

  private forget(handle: IndexNode<Belief>, belief: Belief): void {
    const length = handle.items?.length ?? 0;
    if (length <= SHORT_LIST) return this.index.remove(handle, belief);
    const batch = this.lapsed.get(handle) ?? new Set();
    this.lapsed.set(handle, batch.add(belief));
    if (2 * batch.size < length) return;
    this.index.removeAll(handle, batch);
    this.lapsed.delete(handle);
  }

  private keeps(belief: Belief): boolean {
    const { nowUs } = this.executive;
    return this.hindsightUs === undefined
      ? belief.beforeUs >= nowUs && belief.isValid
      : belief.beforeUs + this.hindsightUs >= nowUs;
  }
}

/** Setting `length` is a call into V8's runtime, and a copy is garbage. */
function firstOf(beliefs: Belief[], count: number): Belief[] {
  while (beliefs.length > count) beliefs.pop();
  return beliefs;
}
