/** How the new value of a quantity follows from its old value and from the numbers of a cause. */
import type { Claim } from '../terms/claim.ts';
import type { Tolerance } from '../terms/matching.ts';
import type { Value, Variable } from '../terms/value.ts';
import type { GuardPair, GuardWriter } from './draft.ts';

/** A reading, what may have ended it, and the reading that replaced it. */
export interface Episode {
  readonly premise: Claim;
  readonly cause: Claim;
  readonly effect: Claim;
}

/** One observed change of a number or vector. */
export interface Change {
  readonly before: Value;
  readonly after: Value;
  readonly periodUs: number;
  /** The numbers and vectors in the cause. */
  readonly operands: readonly Value[];
  /** How near to `after` a guard must come. */
  readonly tolerance: Tolerance;
  readonly isNoisy: boolean;
}

export interface RelationVariables {
  readonly before: Variable;
  readonly after: Variable;
  /** For `Relation.operands`, in that order. */
  readonly operands: readonly Variable[];
}

export interface Relation {
  /** The cause's values that the guards use. Each gets a variable of its own, even if it equals another value. */
  readonly operands: readonly Value[];
  write(variables: RelationVariables, guards: GuardWriter): GuardPair;
}

/** A relation in one operand: forward it gives the new value, and backward that operand. */
export function solvedFor(
  operand: Value,
  forward: (x: Variable, variables: RelationVariables, guards: GuardWriter) => Value,
  backward: (variables: RelationVariables, guards: GuardWriter) => Value,
): Relation {
  return {
    operands: [operand],
    write(variables, guards) {
      const [x = variables.before] = variables.operands;
      return {
        forward: [guards.assign(variables.after, forward(x, variables, guards))],
        backward: [guards.assign(x, backward(variables, guards))],
      };
    },
  };
}
