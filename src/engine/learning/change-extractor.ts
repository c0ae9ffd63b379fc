/** CTPX: a reading has changed and nothing predicted it. Whatever came in between and shares a value may be the cause. */
import { subjectOf } from '../terms/evidence.ts';
import { toleranceOf, valuesMatch } from '../terms/matching.ts';
import { subtract } from '../terms/operators.ts';
import { hasRole, type Value } from '../terms/value.ts';
import { isVector } from '../terms/vectors.ts';
import type { RejectionReason } from '../trace/event.ts';
import { learnCausalPair } from './causal-pair.ts';
import { findProduct, findRate, findSum, guessConstant } from './guard-search.ts';
import { LineFitter } from './line-fitter.ts';
import { findLinear } from './linear-guards.ts';
import type { Observation } from './observation-log.ts';
import type { Change, Relation } from './relation.ts';
import { membersOfInstance, StateBuilder } from './state-builder.ts';
import { kindOf, readingOf, shareValue, valuesOf } from './values.ts';
import type { Workshop } from './workshop.ts';

function isQuantity(value: Value | undefined): boolean {
  return typeof value === 'number' || isVector(value);
}

export class ChangeExtractor {
  private readonly fitter = new LineFitter();

  constructor(private readonly workshop: Workshop) {}

  /** @returns whether the agent now has a model for the change, or is gathering samples for one */
  explain(premise: Observation, effect: Observation): boolean {
    const { tolerance, journal } = this.workshop;
    const inputs = this.relevantInputs(premise, effect);
    const states = new StateBuilder(this.workshop, inputs);
    // What starts with the premise is its circumstance, not the cause of its end.
    const isLater = ({ fact }: Observation): boolean =>
      Math.abs(fact.afterUs - premise.fact.afterUs) >= tolerance.timeUs;
    const causes = inputs.filter((input) => input !== premise && !input.isInstance && !input.isAxiom && isLater(input));
    if (causes.length === 0) journal.reject({ extractor: 'CTPX', evidence: [effect.fact] }, 'no-cause');
    return (
      causes.filter((cause) => !states.used.has(cause) && this.tryCause(cause, premise, effect, states)).length > 0
    );
  }

  /** Newest first, so that an outer instance is found before the one inside it. */
  private relevantInputs(premise: Observation, effect: Observation): Observation[] {
    const { log, tolerance } = this.workshop;
    const values = [...premise.values, ...effect.values];
    const step = subtract(readingOf(effect.fact.payload) ?? null, readingOf(premise.fact.payload) ?? null);
    const isRelevant = (payload: Value): boolean => shareValue(valuesOf(payload), values, tolerance);
    const isKept = ({ fact, isInstance }: Observation): boolean =>
      isInstance
        ? membersOfInstance(fact).every(({ payload }) => isRelevant(payload))
        : hasRole(fact.payload, 'imdl') || isRelevant(fact.payload);
    const sharing = log.sharing(
      typeof step === 'number' ? [...values, step] : values,
      premise.heardUs - tolerance.timeUs,
    );
    return sharing.filter((input) => input.fact.afterUs < effect.fact.afterUs && isKept(input)).reverse();
  }

  private tryCause(cause: Observation, premise: Observation, effect: Observation, states: StateBuilder): boolean {
    const attempt = { extractor: 'CTPX', evidence: [premise.fact, cause.fact, effect.fact] } as const;
    const relation = this.relationFor(cause, premise, effect);
    const condition = typeof relation === 'string' ? undefined : states.findOrBuild(premise);
    if (typeof relation === 'string' || condition === undefined) {
      this.workshop.journal.reject(attempt, typeof relation === 'string' ? relation : 'no-state');
      return relation === 'needs-more-samples';
    }
    const left = states.find(cause)[0]?.claim ?? cause.fact;
    const pair = {
      premise: premise.fact,
      cause: left,
      effect: effect.fact,
      condition,
      causeUs: cause.fact.afterUs,
      relation,
    };
    return learnCausalPair(this.workshop, pair, { ...attempt, evidence: [condition.claim, ...attempt.evidence] });
  }

  /** Nothing if the model needs no guard on values: the effect is no quantity, or another model has computed it. */
  private relationFor(
    { fact, values }: Observation,
    premise: Observation,
    effect: Observation,
  ): Relation | RejectionReason | undefined {
    const [before = null, after = null] = [readingOf(premise.fact.payload), readingOf(effect.fact.payload)];
    if (!isQuantity(before) || effect.fact.negated || !hasRole(effect.fact.payload, 'mk.val')) return undefined;
    const { settings, tolerance: usual } = this.workshop;
    const tolerance = toleranceOf(effect.fact.payload.members[1], usual);
    const periodUs = effect.fact.afterUs - premise.fact.afterUs;
    const change: Change = { before, after, periodUs, operands: values.filter(isQuantity) };
    if (hasRole(fact.payload, 'imdl')) {
      if (values.some((value) => valuesMatch(value, after, usual))) return undefined;
      return findSum({ ...change, operands: valuesOf(fact.payload.members[2] ?? null) }, tolerance) ?? 'no-guard';
    }
    const isCommand = hasRole(fact.payload, 'cmd');
    if (!isCommand && typeof readingOf(fact.payload) !== 'number') return 'no-guard';
    const found = isCommand
      ? (findSum(change, tolerance) ?? findProduct(change, tolerance))
      : findRate(change, tolerance);
    if (found || !settings.linear_guards) return found ?? (isCommand ? undefined : guessConstant(change)) ?? 'no-guard';
    if (typeof before !== 'number') return 'no-guard';
    const kind = `${kindOf(fact.payload)} ${kindOf(subjectOf(effect.fact.payload))} ${periodUs}`;
    return findLinear(change, tolerance) ?? this.fitter.add(kind, change, tolerance) ?? 'needs-more-samples';
  }
}
