/** GTPX: a goal has been met, and no model knew that it would be. */
import type { Belief } from '../reasoning/belief.ts';
import type { Prediction } from '../reasoning/prediction.ts';
import { makeClaim, overlap, type Claim } from '../terms/claim.ts';
import { subjectOf } from '../terms/evidence.ts';
import { valuesMatch, type Tolerance } from '../terms/matching.ts';
import { hasRole, type Value } from '../terms/value.ts';
import { learnCausalPair } from './causal-pair.ts';
import type { Attempt } from './journal.ts';
import type { Observation } from './observation-log.ts';
import type { Relation } from './relation.ts';
import type { Candidate } from './repertoire.ts';
import { draftSequence, lengthGapUs, unboundInEffect } from './simple-model.ts';
import { asCondition, contains, StateBuilder } from './state-builder.ts';
import { isQuantity, shareValue, valuesOf } from './values.ts';
import type { Workshop } from './workshop.ts';

/** A command was predicted to bring a new value, and so ended an old one that a goal wanted gone. It can do so again. */
export function explainEscape(workshop: Workshop, target: Claim, { firing }: Prediction, evidence: Belief): void {
  const { input: command, grant } = firing;
  const state = grant.entry?.from[0];
  if (state === undefined || !hasRole(command.payload, 'cmd')) return;
  const amounts = valuesOf(command.payload).filter(isQuantity);
  // Forward any amount will do. Backward there is no value to aim for, so it takes the amounts that worked.
  const relation: Relation = {
    operands: amounts,
    write: ({ operands }, guards) => ({
      forward: [],
      backward: operands.map((operand, i) => guards.assign(operand, amounts[i] ?? 0)),
    }),
  };
  const premise = makeClaim(false, target.payload, state.afterUs, state.beforeUs, 1);
  const effect = makeClaim(true, target.payload, evidence.afterUs, evidence.beforeUs, 1);
  const pair = { premise, cause: command, effect, condition: asCondition(state), causeUs: command.afterUs, relation };
  learnCausalPair(workshop, pair, { extractor: 'GTPX', evidence: [state, command, evidence] });
}

/**
 * What somebody was after at the time is tried as the cause before any other input.
 * @returns whether the agent now has a chain of models for the evidence
 */
export function explainSuccess(workshop: Workshop, evidence: Belief): boolean {
  const earlier = inputsBefore(workshop, evidence);
  const wishes = earlier.filter(({ fact }) => hasRole(fact.payload, 'goal') && overlap(fact, evidence));
  return (wishes.length > 0 && explainFrom(workshop, wishes, evidence)) || explainFrom(workshop, earlier, evidence);
}

/**
 * The latest input that nothing accounts for becomes the cause. Values of the effect that it lacks become its template,
 * which a requirement on the next input fills, and so on. If the inputs run out first, nothing is learned.
 */
function explainFrom(workshop: Workshop, earlier: readonly Observation[], evidence: Belief): boolean {
  const inputs = unaccountedFor(earlier, evidence, workshop.tolerance);
  const news = earlier.filter(({ isAxiom, isRepeat, isInstance }) => !isAxiom && !isRepeat && !isInstance);
  // What has held all along is a circumstance. It can supply a value, but it did not bring the effect about.
  const canCause = ({ fact }: Observation): boolean =>
    !hasFired(fact) && news.some((other) => other.fact === fact || contains(fact, other.fact));
  const states = new StateBuilder(workshop, inputs);
  const chain: Candidate[] = [];
  const claims: Claim[] = [evidence];
  const attempt: Attempt = { extractor: 'GTPX', evidence: claims };
  let last: Link | undefined;
  for (const input of inputs) {
    const isSuited = last ? canSupply(workshop, input, last) : canCause(input);
    if (input.isAxiom || states.used.has(input) || !isSuited) continue;
    const standsAlone = input.isInstance || hasRole(input.fact.payload, 'goal');
    const condition = (standsAlone ? undefined : states.build(input)) ?? asCondition(input.fact);
    last = draftLink(workshop, condition.claim, last?.enabling ?? evidence, last?.missing);
    chain.push(...condition.states, last.model);
    claims.unshift(condition.claim);
    if (last.missing.length === 0) return workshop.repertoire.adopt(chain, attempt);
  }
  workshop.journal.reject(attempt, last ? 'unbound-effect' : 'no-cause');
  return false;
}

function canSupply({ tolerance }: Workshop, { fact, values }: Observation, { enabling, missing }: Link): boolean {
  return fact.afterUs <= enabling.afterUs && shareValue(values, missing, tolerance);
}

interface Link {
  readonly model: Candidate;
  /** The values that its template needs. */
  readonly missing: Value[];
  /** What a requirement would have to say for it to fire. */
  readonly enabling: Claim;
}

/** `needed` are the values that the effect, if it is the instance of the previous link, must be given. */
function draftLink(workshop: Workshop, claim: Claim, effect: Claim, needed: readonly Value[] | undefined): Link {
  const abstraction = workshop.abstraction();
  // There is no telling how long a goal takes, so its effect is expected at any time while it lasts.
  const timed = hasRole(claim.payload, 'goal')
    ? makeClaim(effect.negated, effect.payload, claim.afterUs, claim.beforeUs, 1)
    : effect;
  const sequence = draftSequence(workshop, abstraction, claim, timed, lengthGapUs(claim, timed));
  const isNeeded = (value: Value): boolean => needed === undefined || shareValue([value], needed, workshop.tolerance);
  const template = unboundInEffect(sequence).filter((variable) =>
    valuesOf(abstraction.valueOf(variable)).some(isNeeded),
  );
  const draft = { ...sequence, template };
  const isRequirement = needed !== undefined;
  const model = isRequirement ? workshop.candidate(draft) : workshop.rangedCandidate(draft, abstraction);
  const instance = workshop.instance(model, (variable) => abstraction.valueOf(variable), draft);
  // An entry must be current when the input comes, which for a command may be before its fact starts.
  const frameStartUs = claim.afterUs - (claim.afterUs % workshop.frameUs);
  return {
    model,
    missing: template.map((variable) => abstraction.valueOf(variable)),
    enabling: makeClaim(false, instance, frameStartUs, claim.beforeUs, 1),
  };
}

/** Youngest first. */
function inputsBefore({ log, settings, reasoner }: Workshop, evidence: Belief): Observation[] {
  return log
    .sharing(valuesOf(evidence.payload), reasoner.nowUs - settings.tpx_time_horizon)
    .filter(({ fact, isAttended }) => isAttended && fact.afterUs < evidence.afterUs)
    .sort((a, b) => b.fact.afterUs - a.fact.afterUs || b.order - a.order);
}

/** Left out are the members of states, for which their instances stand, and the old value itself. */
function unaccountedFor(inputs: readonly Observation[], evidence: Belief, tolerance: Tolerance): Observation[] {
  const instances = inputs.filter(({ isInstance }) => isInstance);
  const subject = subjectOf(evidence.payload);
  const isMember = (fact: Belief): boolean => instances.some((instance) => contains(instance.fact, fact));
  return inputs.filter(({ fact }) => !isMember(fact) && !valuesMatch(fact.payload, subject, tolerance));
}

function hasFired({ fired }: Belief): boolean {
  return fired?.some(({ isSilent }) => !isSilent) === true;
}
