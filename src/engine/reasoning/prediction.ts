import type { Belief } from './belief.ts';
import type { Firing } from './firing.ts';
import { Model } from './model.ts';
import type { Listener } from './monitors.ts';
import { isWithinNoise } from './noise.ts';
import { rate } from './rating.ts';
import { isBlock } from './requirements.ts';
import { Shell } from './shortcuts/shell.ts';

/** The note on the fact of a prediction's `success`. */
export class PredictionOutcome {
  constructor(
    readonly prediction: Prediction,
    readonly success: boolean,
    readonly evidence: Belief | undefined,
  ) {}
}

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
    const { model, effect } = firing;
    const { monitors, tolerance } = model.reasoner;
    this.close = monitors.open(effect, effect.beforeUs + tolerance.timeUs, this, model.generator !== undefined);
  }

  hear(belief: Belief, isFor: boolean): void {
    if (belief.footing === 'real') this.settle(isFor || isWithinNoise(this.firing, belief), belief);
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
    if (!success && !this.isSilent) model.reasoner.shortcuts?.fail(model);
    // Evidence of lower confidence is an assumption.
    if (evidence === 'absence' || evidence.confidence === 1) this.rateAll(success);
    if (isTold && subject) {
      if (!success) this.showFailure(evidence);
      const outcome = { of: 'prediction', by: model, subject, target: effect, success, evidence, marker } as const;
      const record = new PredictionOutcome(this, success, evidence === 'absence' ? undefined : evidence);
      if (model.generator?.verified()?.settle(outcome, record) !== true) {
        if (subject instanceof Shell) subject.lodge(model.reasoner.host, effect.confidence);
        model.reasoner.publisher.settle(outcome, model.outputGroups, record);
      }
    }
    this.withdraw();
  }

  private showFailure(evidence: Belief | 'absence'): void {
    const { model, input, bindings, effect } = this.firing;
    model.reasoner.executive.witness?.(
      model.sighting('prediction-failed', bindings, evidence === 'absence' ? [input] : [input, evidence], effect),
    );
  }

  /** Whether the model would have spoken, had it been active. */
  private get isOnlyPhasedOut(): boolean {
    const { model, grant } = this.firing;
    return model.isInRange(grant.bindings) && !this.applied.some(isBlock);
  }

  private rateAll(success: boolean): void {
    const { model, grant } = this.firing;
    const isTrial = this.isSilent && !(model.isOnProbation && this.isOnlyPhasedOut);
    if (success) model.ranges?.widen(grant.bindings);
    if (success && model.isPhasedOut && model.isStrong) this.unblockOnReturn();
    if (success || !isTrial) rate(model, success);
    const rated = new Set<Model>();
    for (const entry of this.applied) {
      const { by } = entry;
      if (!(by instanceof Model) || rated.has(by) || !this.bearsOn(entry, by, success)) continue;
      rated.add(by);
      rate(by, success !== entry.negated);
    }
  }

  /** The context explains the failures that these blocks were learned from. Left to rating, they would tie with the model. */
  private unblockOnReturn(): void {
    const { base, executive } = this.firing.model.reasoner;
    if (!executive.settings.unblock_on_return) return;
    for (const { by, negated } of this.applied)
      if (negated && by instanceof Model && by.isLearned) base.delete(by, 'failed');
  }

  /**
   * A weak requirement shares the outcome, and a strong one gets the opposite. One without force can only gain,
   * unless it is on probation.
   * A silent failure shows that a block was right. But all the guesses learned from one failure block at once, and
   * crediting them all keeps the wrong ones in force for longer, so for learned blocks that is a setting.
   */
  private bearsOn({ negated, hasForce }: Belief, requirement: Model, success: boolean): boolean {
    const canLose = hasForce || requirement.isOnProbation;
    if (success) return canLose || !negated;
    if (!this.isSilent) return canLose || negated;
    return negated && !requirement.isGuess;
  }
}
