import type { Executive } from '../executive/executive.ts';
import { isOver, type Claim } from '../terms/claim.ts';
import { evidenceOn, subjectOf, type Evidence } from '../terms/evidence.ts';
import type { Tolerance } from '../terms/matching.ts';
import type { Value } from '../terms/value.ts';
import { BeliefStore } from './belief-store.ts';
import type { Belief } from './belief.ts';
import type { Model } from './model.ts';
import type { World } from './world.ts';

/**
 * The real world as one group knows it: facts, predictions and requirement entries, each indexed once.
 * It stands in for the partial matches and caches that OpenAERA keeps in every state and model.
 */
export class Knowledge implements World {
  /** Counts every addition, so that a plan can tell whether it is out of date. */
  version = 0;
  private readonly beliefs: BeliefStore;
  private readonly requirements: BeliefStore;

  constructor(
    private readonly executive: Executive,
    private readonly tolerance: Tolerance,
    private readonly onArrival: (belief: Belief) => void,
  ) {
    this.beliefs = new BeliefStore(executive);
    this.requirements = new BeliefStore(executive);
  }

  add(belief: Belief): void {
    belief.order = ++this.version;
    if (belief.source === 'required') return this.requirements.add(belief);
    this.beliefs.add(belief);
    this.onArrival(belief);
  }

  facts(payload: Value): Belief[] {
    return this.beliefs.find(payload);
  }

  entries(_: Model, instance: Value): Belief[] {
    return this.requirements.current(instance);
  }

  /** The facts, or the predictions, on the same subject as a payload whose time is not over. */
  about(payload: Value, footing: 'real' | 'predicted'): Belief[] {
    return this.beliefs.current(subjectOf(payload), footing);
  }

  /** What the newest fact that bears on the target says. `counts` narrows the facts to those that a pattern sees. */
  evidence(target: Claim, counts: (fact: Belief) => boolean): Evidence {
    const facts = this.about(target.payload, 'real');
    for (let i = facts.length - 1; i >= 0; i--) {
      const fact = facts[i]!;
      const evidence = evidenceOn(target, fact, this.tolerance);
      if (evidence !== undefined && counts(fact)) return evidence;
    }
    return undefined;
  }

  isPredicted(target: Claim): boolean {
    return this.hasPrediction(target, (belief) => evidenceOn(target, belief, this.tolerance) === 'for');
  }

  /** Whether a more confident prediction contradicts it. */
  isOutweighed(prediction: Claim): boolean {
    const outweighs = (other: Belief): boolean =>
      other.confidence > prediction.confidence && evidenceOn(prediction, other, this.tolerance) === 'against';
    return prediction.confidence < 1 && this.hasPrediction(prediction, outweighs);
  }

  /** Among those on the claim's subject, for a time that touches the claim's and is not over. */
  private hasPrediction({ payload, afterUs, beforeUs }: Claim, test: (belief: Belief) => boolean): boolean {
    const { nowUs } = this.executive;
    const isAtIssue = (belief: Belief): boolean =>
      belief.afterUs <= beforeUs && belief.beforeUs >= afterUs && belief.footing === 'predicted';
    return this.beliefs.some(
      subjectOf(payload),
      (belief) => isAtIssue(belief) && !isOver(belief, nowUs) && test(belief),
    );
  }
}
