import { compileCode, type Dialect, type Evaluate } from '../../terms/evaluate.ts';
import { Expression, hasRole, Labelled, membersOf, Wildcard, type Value, type Variable } from '../../terms/value.ts';
import { rewrite, variablesOf } from '../../terms/variables.ts';
import type { ProgramScope } from './scope.ts';
import { compileSkeleton, type Skeleton } from './skeleton.ts';

/** A compiled `ptn` or `|ptn`. */
export interface Pattern {
  readonly negated: boolean;
  readonly source: Value;
  readonly skeleton: Skeleton;
  readonly guards: readonly Evaluate<ProgramScope>[];
  /** The variables that the guards read but do not label themselves. */
  readonly needs: readonly Variable[];
}

export function skeletonOf(pattern: Value): Value {
  const bare = pattern instanceof Labelled ? pattern.value : pattern;
  return hasRole(bare, 'ptn') || hasRole(bare, '|ptn') ? (bare.members[0] ?? null) : Wildcard.ONE;
}

export function isNegated(pattern: Value): boolean {
  return hasRole(pattern instanceof Labelled ? pattern.value : pattern, '|ptn');
}

export function compilePattern(pattern: Value, dialect: Dialect<ProgramScope>): Pattern {
  const source = skeletonOf(pattern);
  const bare = pattern instanceof Labelled ? pattern.value : pattern;
  const guards = bare instanceof Expression ? membersOf(bare.members[1]) : [];
  const labels = new Set<Variable>();
  rewrite(guards, (node) => {
    if (node instanceof Labelled) labels.add(node.variable);
    return undefined;
  });
  return {
    negated: isNegated(pattern),
    source,
    skeleton: compileSkeleton(source),
    guards: guards.map((guard) => compileCode(guard, dialect)),
    needs: variablesOf(guards).filter((variable) => !labels.has(variable)),
  };
}

/** A guard rejects if it is false or cannot be evaluated. Any other value passes, so a guard can just label a result. */
export function passes(guards: readonly Evaluate<ProgramScope>[], scope: ProgramScope): boolean {
  for (const guard of guards) {
    const result = guard(scope);
    if (result === undefined || result === false) return false;
  }
  return true;
}

/** A `|ptn` takes what its `ptn` would refuse, and binds nothing. */
export function takes(pattern: Pattern, value: Value, scope: ProgramScope): boolean {
  const trial = pattern.negated ? { ...scope, values: scope.values.slice() } : scope;
  return (pattern.skeleton(value, trial) && passes(pattern.guards, trial)) !== pattern.negated;
}
