/** Finds the states that a fact is part of, or makes one from the facts that coincide with it. */
import type { Belief } from '../reasoning/belief.ts';
import { interchangeablePatterns } from '../reasoning/interchangeable.ts';
import { targetKey } from '../reasoning/target-key.ts';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import { makeClaim, type Claim } from '../terms/claim.ts';
import type { Tolerance } from '../terms/matching.ts';
import { NO_GUARDS, type Draft } from './draft.ts';
import type { Observation } from './observation-log.ts';
import type { Candidate } from './repertoire.ts';
import type { Workshop } from './workshop.ts';

/** What goes on the left side of a model. */
export interface Condition {
  readonly claim: Claim;
  /** The state that it is an instance of, if that has only just been drafted. */
  readonly states: readonly Candidate[];
}

/** The members of an instance may be instances themselves. */
const DEEPEST_MEMBER = 3;

export function membersOfInstance({ source, from }: Belief): readonly Belief[] {
  return source === 'state-matched' ? from : [];
}

export function contains(instance: Belief, fact: Belief, depth: number = DEEPEST_MEMBER): boolean {
  return membersOfInstance(instance).some(
    (member) => member === fact || (depth > 0 && contains(member, fact, depth - 1)),
  );
}

export function coversStart(fact: Claim, { afterUs }: Claim, { timeUs }: Tolerance): boolean {
  return fact.afterUs <= afterUs + timeUs && fact.beforeUs > afterUs;
}

export function asCondition(claim: Claim): Condition {
  return { claim, states: [] };
}

/** Works on the inputs of one extraction, in their order. */
export class StateBuilder {
  /** The inputs that went into a state. They are not tried as causes afterwards. */
  readonly used = new Set<Observation>();

  constructor(
    private readonly workshop: Workshop,
    private readonly inputs: readonly Observation[],
  ) {}

  find({ fact }: Observation): Condition[] {
    return this.inputs.filter((input) => contains(input.fact, fact)).map((input) => asCondition(input.fact));
  }

  findOrBuild(main: Observation): Condition | undefined {
    return this.find(main)[0] ?? this.build(main);
  }

  /** From the fact and all inputs that cover its start. */
  build(main: Observation): Condition | undefined {
    if (main.isAction) return undefined;
    const covers = ({ fact }: Observation): boolean => coversStart(fact, main.fact, this.workshop.tolerance);
    const taken = [main, ...this.inputs.filter((input) => input !== main && !input.isAction && covers(input))];
    const members = withoutRepeats(outermost(taken));
    if (members.length < 2) return undefined;
    for (const input of taken) this.used.add(input);
    return this.draft(members, main.fact);
  }

  /** From just these facts, of which the first sets the time. A single one needs no state. */
  of([main, ...others]: readonly [Belief, ...Belief[]]): Condition | undefined {
    const members = withoutRepeats([main, ...others]);
    if (members.length === 1) return asCondition(main);
    return this.draft(members, main);
  }

  private draft(members: readonly Belief[], { afterUs, beforeUs }: Claim): Condition | undefined {
    if (members.length > LEARNING_LIMITS.stateMembers) return undefined;
    const abstraction = this.workshop.abstraction();
    const timings = abstraction.timings('');
    const patterns = members.map(({ negated, payload }) =>
      abstraction.pattern(negated, abstraction.payload(payload), timings),
    );
    if (interchangeablePatterns(patterns, null).some(({ length }) => length > LEARNING_LIMITS.alikeMembers))
      return undefined;
    const draft: Draft = { role: 'cst', template: [], patterns, ...NO_GUARDS };
    const state = this.workshop.candidate(draft);
    const instance = this.workshop.instanceAsDrafted(state, draft, (variable) => abstraction.valueOf(variable));
    return { claim: makeClaim(false, instance, afterUs, beforeUs, 1), states: [state] };
  }
}

/** An instance stands in for its members. One with none of its members among the inputs is left out. */
function outermost(inputs: readonly Observation[]): Belief[] {
  const facts = new Set(inputs.map(({ fact }) => fact));
  for (const { fact, isInstance } of inputs) {
    const replaced = membersOfInstance(fact).filter((member) => facts.has(member));
    for (const member of replaced) facts.delete(member);
    if (isInstance && replaced.length === 0) facts.delete(fact);
  }
  return [...facts];
}

/** A state that listed a fact twice would only hold when that is reported twice again. */
function withoutRepeats(facts: readonly Belief[]): Belief[] {
  return [...new Map(facts.map((fact) => [targetKey(fact), fact])).values()];
}
