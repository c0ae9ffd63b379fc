/** CTPX: a reading has changed and nothing predicted it. Whatever came in between and shares a value may be the cause. */
import type { Claim } from '../terms/claim.ts';
import { subtract } from '../terms/operators.ts';
import { hasRole, type Value } from '../terms/value.ts';
import { learnCausalPair } from './causal-pair.ts';
import { linkingFacts, withoutTriggers } from './linking.ts';
import type { Observation } from './observation-log.ts';
import { RelationFinder, type Finding } from './relation-finder.ts';
import { membersOfInstance, StateBuilder, type Condition } from './state-builder.ts';
import { isNoisy, readingOf, shareValue, valuesOf } from './values.ts';
import type { Workshop } from './workshop.ts';

/** One change that is being explained. */
interface Inquiry {
  readonly premise: Observation;
  readonly effect: Observation;
  readonly states: StateBuilder;
}

export class ChangeExtractor {
  private readonly relations: RelationFinder;

  constructor(private readonly workshop: Workshop) {
    this.relations = new RelationFinder(workshop);
  }

  /** @returns whether the agent now has a model for the change */
  explain(premise: Observation, effect: Observation): boolean {
    const { tolerance, journal, settings } = this.workshop;
    const inputs = this.relevantInputs(premise, effect);
    const inquiry = { premise, effect, states: new StateBuilder(this.workshop, inputs) };
    const others = inputs.filter((input) => input !== premise && !input.isInstance && !input.isAxiom);
    // What starts with the premise is its circumstance, not the cause of its end.
    const causes = others.filter(({ fact }) => Math.abs(fact.afterUs - premise.fact.afterUs) >= tolerance.timeUs);
    if (causes.length > 0) return this.tryEvents(settings.linking_states ? withoutTriggers(causes) : causes, inquiry);
    if (settings.linear_guards && isNumeric(premise) && isNumeric(effect)) return this.tryDrift(others, inquiry);
    journal.reject({ extractor: 'CTPX', evidence: [effect.fact] }, 'no-cause');
    return false;
  }

  /** Newest first, so that an outer instance is found before the one inside it. */
  private relevantInputs(premise: Observation, effect: Observation): Observation[] {
    const { log, tolerance } = this.workshop;
    const values = [...premise.values, ...effect.values];
    const isRelevant = (payload: Value): boolean => shareValue(valuesOf(payload), values, tolerance);
    const isKept = ({ fact, isInstance }: Observation): boolean =>
      isInstance
        ? membersOfInstance(fact).every(({ payload }) => isRelevant(payload))
        : hasRole(fact.payload, 'imdl') || isRelevant(fact.payload);
    const fromUs = premise.heardUs - tolerance.timeUs;
    const sharing = log.sharing([...values, ...this.stepsBetween(premise, effect, fromUs)], fromUs);
    return sharing.filter((input) => input.fact.afterUs < effect.fact.afterUs && isKept(input)).reverse();
  }

  /** The numbers that may stand for the change in the instance of another model. With noise, any of them may. */
  private stepsBetween(premise: Observation, effect: Observation, fromUs: number): Value[] {
    const { log, tolerance } = this.workshop;
    const step = subtract(readingOf(effect.fact.payload) ?? null, readingOf(premise.fact.payload) ?? null);
    if (typeof step !== 'number') return [];
    if (!isNoisy(effect.fact.payload, tolerance)) return [step];
    return log.firings(fromUs).flatMap(({ values }) => values.filter((value) => typeof value === 'number'));
  }

  /** One observation cannot tell which event it was, so each gets a model. */
  private tryEvents(causes: readonly Observation[], inquiry: Inquiry): boolean {
    const { premise, effect, states } = inquiry;
    let isExplained = false;
    for (const cause of causes) {
      if (states.used.has(cause)) continue;
      const finding = this.relations.forEvent({ premise: premise.fact, cause: cause.fact, effect: effect.fact });
      if (this.learn(cause, states.find(cause)[0]?.claim ?? cause.fact, finding, inquiry)) isExplained = true;
    }
    return isExplained;
  }

  /** Nothing happened in between. The number may follow another of the same object, or a law of its own. */
  private tryDrift(circumstances: readonly Observation[], inquiry: Inquiry): boolean {
    const { premise, effect } = inquiry;
    const paces = circumstances.filter((other) => isNumeric(other) && other.values[0] === premise.values[0]);
    return [...paces, premise].some((cause) => {
      const finding = this.relations.forDrift({ premise: premise.fact, cause: cause.fact, effect: effect.fact });
      return this.learn(cause, cause.fact, finding, inquiry);
    });
  }

  /** `left` is the cause itself, or a state that it is part of. */
  private learn(cause: Observation, left: Claim, finding: Finding, inquiry: Inquiry): boolean {
    const { premise, effect } = inquiry;
    const evidence = [...new Set([premise.fact, cause.fact, effect.fact])];
    const hasNoGuard = finding === 'no-guard' || finding === 'needs-more-samples';
    const condition = hasNoGuard ? undefined : this.conditionFor(cause, inquiry);
    if (hasNoGuard || condition === undefined) {
      this.workshop.journal.reject({ extractor: 'CTPX', evidence }, hasNoGuard ? finding : 'no-state');
      return false;
    }
    const relation = finding === 'needless' ? undefined : finding;
    const episode = { premise: premise.fact, cause: left, effect: effect.fact };
    const pair = { ...episode, condition, causeUs: cause.fact.afterUs, relation };
    return learnCausalPair(this.workshop, pair, { extractor: 'CTPX', evidence: [condition.claim, ...evidence] });
  }

  private conditionFor(cause: Observation, { premise, effect, states }: Inquiry): Condition | undefined {
    const { workshop } = this;
    if (!workshop.settings.linking_states) return states.findOrBuild(premise);
    const links = linkingFacts(workshop, premise, cause, effect);
    return links && states.of([premise.fact, ...links]);
  }
}

function isNumeric({ fact }: Observation): boolean {
  return !fact.negated && typeof readingOf(fact.payload) === 'number';
}
