import type { Belief } from './belief.ts';
import type { Firing } from './firing.ts';
import { Model } from './model.ts';
import type { Listener } from './monitors.ts';
import { rate } from './rating.ts';

/**
 * A prediction from a real input, watched until it holds or fails.
 * A silent one was not injected: it cannot count against its model.
 */
export class Prediction implements Listener {
  private readonly close: () => void;

  constructor(
    readonly firing: Firing,
    /** The fact of the model's `imdl`. */
    readonly instance: Belief,
    /** The entries of the requirements that had a say. */
    private readonly applied: readonly Belief[],
    readonly isSilent: boolean,
  ) {
    const { monitors, tolerance } = firing.model.reasoner;
    this.close = monitors.open(firing.effect, firing.effect.beforeUs + tolerance.timeUs, this);
  }

  hear(belief: Belief, isFor: boolean): void {
    if (belief.footing === 'real') this.settle(isFor, belief);
    else if (!isFor && !this.isSilent && belief.confidence > this.firing.effect.confidence) this.withdraw();
  }

  /** That something did not happen, as predicted, is no outcome. */
  timeOut(): void {
    if (!this.firing.effect.negated) this.settle(false, 'absence');
  }

  /** Ends it with no outcome and no rating. */
  withdraw(): void {
    const { effect, model } = this.firing;
    this.close();
    effect.isWithdrawn = true;
    if (effect.object) model.reasoner.executive.memory.kill(effect.object);
  }

  private settle(success: boolean, evidence: Belief | 'absence'): void {
    const { model, effect } = this.firing;
    const { object: subject, marker } = effect;
    const isTold = (success || !this.isSilent) && !model.isPhasedOut;
    if (evidence !== 'absence') model.reasoner.assumptions.explain(evidence, model);
    // Evidence of lower confidence is an assumption.
    if (evidence === 'absence' || evidence.confidence === 1) this.rateAll(success);
    if (isTold && subject) {
      const outcome = { of: 'prediction', by: model, subject, target: effect, success, evidence, marker } as const;
      model.reasoner.publisher.settle(outcome, model.outputGroups, { ...outcome, prediction: this });
    }
    this.withdraw();
  }

  /** A weak requirement shares the outcome. A strong one gets the opposite, so a block that was right earns credit. */
  private rateAll(success: boolean): void {
    if (success || !this.isSilent) rate(this.firing.model, success);
    const rated = new Set<Model>();
    for (const { by, negated, hasForce } of this.applied) {
      const wasRight = success !== negated;
      const counts = wasRight || (hasForce && (negated || !this.isSilent));
      if (by instanceof Model && counts && rated.size < rated.add(by).size) rate(by, wasRight);
    }
  }
}
