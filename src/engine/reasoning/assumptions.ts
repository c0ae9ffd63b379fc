/** A strong causal model also reasons from an effect that it did not predict back to the cause. */
import { makeClaim } from '../terms/claim.ts';
import { evidenceOn, subjectOf } from '../terms/evidence.ts';
import { PatternIndex, type IndexNode } from '../terms/pattern-index.ts';
import { BeliefStore } from './belief-store.ts';
import { Belief } from './belief.ts';
import { feedsItself, joinCascade } from './cascade.ts';
import type { Model } from './model.ts';
import type { Reasoner } from './reasoner.ts';
import { checkRequirements } from './requirements.ts';

export function makesAssumptions(model: Model): boolean {
  return model.kind === 'causal' && model.isStrong;
}

export class Assumptions {
  /** A cause lies in the past, where the knowledge of the present no longer reaches. */
  private readonly pastCauses: BeliefStore;
  private readonly subjects = new PatternIndex<Model>('tolerant');
  private readonly watched = new Map<Model, IndexNode<Model>>();
  private readonly explainedBy = new WeakMap<Belief, Model[]>();

  constructor(private readonly reasoner: Reasoner) {
    const { executive } = reasoner;
    this.pastCauses = new BeliefStore(executive, executive.settings.tpx_time_horizon);
  }

  /** Any model may become strong. Rival values do not match its L, so facts are kept by the subject of L. */
  watch(model: Model): void {
    if (model.kind !== 'causal') return;
    this.watched.set(model, this.subjects.add(subjectOf(model.payloads[0] ?? null), model));
  }

  unwatch(model: Model): void {
    const handle = this.watched.get(model);
    if (handle) this.subjects.remove(handle, model);
    this.watched.delete(model);
  }

  /** Call once for each real fact. */
  remember(fact: Belief): void {
    if (this.subjects.find(fact.payload).some(makesAssumptions)) this.pastCauses.add(fact);
  }

  /** The fact has settled one of the model's predictions, so the model has no need to look for its cause. */
  explain(fact: Belief, model: Model): void {
    if (makesAssumptions(model)) this.explainedBy.set(fact, [...(this.explainedBy.get(fact) ?? []), model]);
  }

  /** A fact of the opposite sign to R gives the opposite of L. */
  assume(model: Model, fact: Belief): void {
    const { knowledge, publisher, host, tolerance } = this.reasoner;
    const confidence = fact.confidence * model.successRate;
    if (confidence <= host.slnThr || this.explainedBy.get(fact)?.includes(model) === true) return;
    const bindings = model.matchRight(fact);
    if (bindings === undefined || feedsItself(model, fact) || !model.solveLeftTimings(bindings)) return;
    const [grant] = checkRequirements(model, bindings, knowledge).granted;
    const cause = grant && model.abduce(grant.bindings, confidence);
    if (cause === undefined || cause.beforeUs <= 0) return;
    const negated = cause.negated !== (fact.negated !== model.right.negated);
    const claim = makeClaim(negated, cause.payload, cause.afterUs, cause.beforeUs, confidence);
    const known = [...knowledge.about(claim.payload, 'real'), ...this.pastCauses.find(subjectOf(claim.payload))];
    if (known.some((other) => evidenceOn(claim, other, tolerance) !== undefined)) return;
    const assumption = new Belief(claim, 'real', 'assumed', model, [fact]);
    if (!joinCascade(model, assumption)) return;
    this.pastCauses.add(assumption);
    publisher.inject(publisher.announce(assumption), confidence, publisher.lifetimeOf(assumption));
  }
}
