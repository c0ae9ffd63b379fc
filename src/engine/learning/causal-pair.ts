/**
 * A causal model and the weak requirement that fills its template.
 *
 *   model:        [Q0 (ti T0 T1)]   cause → effect
 *   requirement:  the state in which Q0 held from T0 to T1 → an instance of the model
 */
import { payloadOf } from '../reasoning/fact-pattern.ts';
import { Expression, hasRole, isSet, membersOf, Variable, Wildcard, type Value } from '../terms/value.ts';
import { variablesOf } from '../terms/variables.ts';
import { stemOf, type Abstraction, type Timings } from './abstraction.ts';
import { draftModel, NO_GUARDS, type Draft, type GuardPair } from './draft.ts';
import type { Attempt } from './journal.ts';
import type { Episode, Relation } from './relation.ts';
import type { Condition } from './state-builder.ts';
import { attributeOf, readingOf } from './values.ts';
import type { Workshop } from './workshop.ts';

export interface CausalPair extends Episode {
  readonly condition: Condition;
  /** When the cause began, if it stands here as part of a state. */
  readonly causeUs: number;
  readonly relation: Relation | undefined;
}

interface CausalDraft {
  readonly draft: Draft;
  readonly abstraction: Abstraction;
  /** The variables that guards compute or solve for. The requirement must leave them open. */
  readonly computed: readonly Variable[];
}

/** @returns whether the agent now has both */
export function learnCausalPair(workshop: Workshop, pair: CausalPair, attempt: Attempt): boolean {
  const { draft, abstraction, computed } = draftCausalModel(workshop, pair);
  const model = workshop.rangedCandidate(draft, abstraction);
  const observed = (variable: Variable): Value =>
    computed.includes(variable) ? Wildcard.ONE : abstraction.valueOf(variable);
  const supplier = workshop.abstraction();
  const timings = supplier.intervalTimings('');
  const { claim } = pair.condition;
  const left = supplier.pattern(claim.negated, supplier.payload(claim.payload), timings);
  const isSupplied = (variable: Variable): boolean =>
    variablesOf(supplier.payload(observed(variable))).every(isIn(left));
  const right = supplier.pattern(false, supplier.payload(workshop.instance(model, observed, draft)), timings);

  const [cause, effect] = draft.patterns.map(payloadOf);
  const isKnown = isIn([cause ?? null, draft.template, draft.forward]);
  if (!variablesOf(effect ?? null).every((variable) => isKnown(variable) || isSupplied(variable))) {
    workshop.journal.reject(attempt, 'unbound-effect');
    return false;
  }
  const requirement = workshop.candidate(draftModel([], left, right));
  return workshop.repertoire.adopt([...pair.condition.states, model, requirement], attempt);
}

function isIn(code: Value): (variable: Variable) => boolean {
  const variables = variablesOf(code);
  return (variable) => variables.includes(variable);
}

function draftCausalModel(workshop: Workshop, { premise, cause, effect, causeUs, relation }: CausalPair): CausalDraft {
  const { guards, objects } = workshop;
  const abstraction = workshop.abstraction();
  const stem = stemOf(attributeOf(premise.payload));
  const [old, next] = [readingOf(premise.payload), readingOf(effect.payload)];
  const before = old === undefined ? undefined : abstraction.introduce(unwrapped(old), `Old${stem}`);
  const held = abstraction.intervalTimings('');

  const operands = relation?.operands.map((operand) => abstraction.introduce(operand, 'Amount')) ?? [];
  const leftPayload = abstraction.payload(cause.payload);
  const caused = abstraction.timings('Cause');
  const after = relation && next !== undefined && !effect.negated ? abstraction.introduce(next, `New${stem}`) : before;
  const followed = timingsOfReused(leftPayload) ?? abstraction.timings('Effect');
  const rightPayload = abstraction.payload(effect.payload);

  const periodUs = effect.afterUs - premise.afterUs;
  const causeTimings: GuardPair = {
    forward: [],
    backward: guards.shift(caused, followed, causeUs - effect.afterUs, -periodUs),
  };
  const values = relation && before && after ? relation.write({ before, after, operands }, guards) : NO_GUARDS;
  const draft = draftModel(
    [...(before ? [before] : []), new Expression(objects.classNamed('ti'), [...held])],
    abstraction.pattern(cause.negated, leftPayload, caused),
    abstraction.pattern(effect.negated, rightPayload, followed),
    guards.delay(held, followed, periodUs, periodUs),
    causeTimings,
    values,
  );
  return { draft, abstraction, computed: [...operands, ...(after && after !== before ? [after] : [])] };
}

/** A set of one member counts as that member, which a state can then link to other facts. */
function unwrapped(value: Value): Value {
  return isSet(value) && value.length === 1 ? (value[0] ?? null) : value;
}

/** What changes along with the effect of another model changes at the same time: its last two arguments. */
function timingsOfReused(payload: Value): Timings | undefined {
  if (!hasRole(payload, 'imdl') || !hasRole(payload.members[0], 'mdl')) return undefined;
  const [after, before] = membersOf(payload.members[2]).slice(-2);
  const [left, right] = membersOf(payload.members[0].members[1]);
  const hasOwnTimings =
    right instanceof Expression && !variablesOf(left ?? null).some((variable) => right.members.includes(variable));
  return hasOwnTimings && after instanceof Variable && before instanceof Variable ? [after, before] : undefined;
}
