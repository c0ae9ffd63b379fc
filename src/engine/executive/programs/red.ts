/** `(red set [pattern productions] [pattern productions])`. The second section gets what the first did not take. */
import { RUN_LIMITS } from '../../settings/run-limits.ts';
import { compileCode, compileMembers, fail, type Dialect, type Evaluate } from '../../terms/evaluate.ts';
import { membersOf, type Expression, type Site, type Value } from '../../terms/value.ts';
import { limitText, RunError } from '../reporter.ts';
import { compilePattern, takes, type Pattern } from './pattern.ts';
import type { ProgramScope } from './scope.ts';
import { ValueBudget } from './value-budget.ts';

interface Section {
  readonly pattern: Pattern;
  readonly produce: (scope: ProgramScope) => Value[] | undefined;
}

export function compileReduction(
  { members, site }: Expression,
  dialect: Dialect<ProgramScope>,
): Evaluate<ProgramScope> {
  const setOf = compileCode(members[0] ?? null, dialect);
  const sections = members.slice(1).flatMap((section) => {
    const [pattern, productions] = membersOf(section);
    if (pattern === undefined) return [];
    return { pattern: compilePattern(pattern, dialect), produce: compileMembers(membersOf(productions), dialect) };
  });
  return (scope) => {
    const set = setOf(scope);
    const results = set === undefined ? undefined : reduce(membersOf(set), sections, scope, site);
    return results?.length === 0 ? fail(scope, site, () => 'red has no results') : results;
  };
}

function reduce(
  set: readonly Value[],
  sections: readonly Section[],
  scope: ProgramScope,
  site: Site,
): Value[] | undefined {
  const red = scope.red ?? { elementsTried: 0 };
  const budget = new ValueBudget(scope.self.object, site);
  const results: Value[] = [];
  let elements = set;
  for (const { pattern, produce } of sections) {
    const others: Value[] = [];
    for (const element of elements) {
      if (++red.elementsTried > RUN_LIMITS.redElements) throw tooManyElements(scope, site);
      const inner = { ...scope, values: scope.values.slice(), red };
      if (!takes(pattern, element, inner)) {
        others.push(element);
        continue;
      }
      const produced = produce(inner);
      scope.failure = inner.failure;
      if (produced === undefined) return undefined;
      for (const result of produced) budget.spend(result);
      results.push(...produced);
    }
    elements = others;
  }
  return results;
}

function tooManyElements({ self }: ProgramScope, site: Site): RunError {
  const message = `"${self.object.name}" tried more than ${limitText('redElements')} elements in one red.`;
  return new RunError('runaway', site, message);
}
