/** A program's patterns. They match exactly, with none of the tolerances that states and models have. */
import { equalValues } from '../../terms/equality.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import {
  Binder,
  Expression,
  isSet,
  Labelled,
  ObjectValue,
  Path,
  Variable,
  Wildcard,
  type Value,
} from '../../terms/value.ts';
import { compilePath } from './paths.ts';
import type { ProgramScope } from './scope.ts';

/** Binds variables in the scope as it goes, even if it fails in the end. */
export type Skeleton = (value: Value, scope: ProgramScope) => boolean;

export function compileSkeleton(pattern: Value): Skeleton {
  if (pattern instanceof Wildcard) return () => true;
  // Patterns fill in any order, so whichever meets a variable first binds it, and the other must agree.
  const variable = pattern instanceof Binder ? pattern.variable : pattern;
  if (variable instanceof Variable) return (value, { values }) => bind(values, variable.index, value);
  if (pattern instanceof Labelled) {
    const inner = compileSkeleton(pattern.value);
    return (value, scope) => inner(value, scope) && bind(scope.values, pattern.variable.index, value);
  }
  if (pattern instanceof Path) return compilePathSkeleton(pattern);
  if (isSet(pattern)) {
    const members = compileMemberSkeletons(pattern);
    return (value, scope) => isSet(value) && members(value, scope);
  }
  if (pattern instanceof ObjectValue) return (value) => value === pattern;
  if (!(pattern instanceof Expression)) return (value) => equalValues(pattern, value);
  const members = compileMemberSkeletons(pattern.members);
  return (value, scope) => value instanceof Expression && value.cls === pattern.cls && members(value.members, scope);
}

function compileMemberSkeletons(
  patterns: readonly Value[],
): (values: readonly Value[], scope: ProgramScope) => boolean {
  const isOpenEnded = patterns.at(-1) === Wildcard.REST;
  const count = patterns.length - (isOpenEnded ? 1 : 0);
  const tests = patterns.flatMap((pattern, i) =>
    pattern instanceof Wildcard ? [] : { i, test: compileSkeleton(pattern) },
  );
  return (values, scope) => {
    if (isOpenEnded ? values.length < count : values.length !== count) return false;
    for (let n = 0; n < tests.length; n++) {
      const { i, test } = tests[n]!;
      if (!test(values[i] ?? null, scope)) return false;
    }
    return true;
  };
}

/** A path from a variable that another pattern has yet to bind passes for now. The join tries it again when it has. */
function compilePathSkeleton(path: Path): Skeleton {
  const evaluate = compilePath(path);
  return (value, scope) => {
    if (path.root instanceof Variable && scope.values[path.root.index] === undefined) return true;
    const expected = evaluate(scope);
    return expected !== undefined && isSame(expected, value);
  };
}

function bind(values: Bindings, index: number, value: Value): boolean {
  const bound = values[index];
  if (bound !== undefined) return isSame(bound, value);
  values[index] = value;
  return true;
}

/** A reference needs that very object. */
function isSame(expected: Value, value: Value): boolean {
  return expected instanceof ObjectValue ? expected === value : equalValues(expected, value);
}
