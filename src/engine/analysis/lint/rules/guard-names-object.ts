import {
  Labelled,
  membersOf,
  ObjectValue,
  Expression,
  partsOf,
  Path,
  Variable,
  type Value,
} from '../../../terms/value.ts';
import { variablesOf } from '../../../terms/variables.ts';
import type { Fix } from '../../edits.ts';
import type { Rule } from '../rule.ts';
import { placesOf } from '../study/models.ts';
import type { Study } from '../study/study.ts';
import type { Found } from '../study/survey.ts';
import { fix, removeFrom, replace } from '../text/editing.ts';
import { nameOf } from '../text/words.ts';

/** OpenAERA refuses to load a state or model whose guard names an object. */
export const guardNamesObject: Rule = {
  code: 'guard-names-object',
  severity: 'warning',
  *check(study) {
    for (const schema of study.survey.schemas) {
      const { definition, code } = schema;
      const [first, ...others] = [code.members[2], code.members[3]].map(membersOf).flatMap((guards) =>
        guards.flatMap((guard, index) => {
          const object = objectIn(guard);
          return object === undefined ? [] : { guards, index, object };
        }),
      );
      if (first === undefined) continue;
      yield {
        at: study.source.member(definition, first.guards, first.index),
        message: `This guard names the object ${nameOf(first.object)}, so OpenAERA refuses to load ${nameOf(code)}. Name the object in a pattern.`,
        related: others.map(({ guards, index }) => ({
          at: study.source.member(definition, guards, index),
          message: 'So does this one.',
        })),
        fixes: [others.length === 0 ? moveToPatterns(study, schema, first.guards, first.index) : undefined],
      };
    }
  },
};

function objectIn(code: Value): ObjectValue | undefined {
  if (code instanceof ObjectValue) return code;
  if (code instanceof Labelled) return objectIn(code.value);
  if (code instanceof Path) return objectIn(code.root === 'this' ? null : code.root);
  for (const part of partsOf(code)) {
    const object = objectIn(part);
    if (object !== undefined) return object;
  }
  return undefined;
}

/** For `(= X object)`. */
function moveToPatterns(
  { source, survey }: Study,
  { definition, code }: Found,
  guards: readonly Value[],
  index: number,
): Fix | undefined {
  const guard = guards[index];
  const operands = guard instanceof Expression && guard.cls.name === 'equ' ? guard.members : [];
  const variable = operands.find((operand) => operand instanceof Variable);
  const label = operands.find((operand) => operand instanceof ObjectValue)?.label;
  const [template = null, patterns = null, forward, backward] = code.members;
  const otherGuards = [...membersOf(forward), ...membersOf(backward)].filter((other) => other !== guard);
  if (variable === undefined || label === undefined || variablesOf(otherGuards).includes(variable)) return undefined;
  // An exposed variable that became a constant would leave every instance a value too long.
  if (!variablesOf(template).includes(variable) && survey.named.has(definition.object)) return undefined;
  // The template keeps its variable, since OpenAERA plans nothing through a template with a constant.
  const uses = placesOf(variable, patterns).map(([parent, at]) =>
    replace(source.member(definition, parent, at), label),
  );
  if (uses.length === 0) return undefined;
  return fix(`Write ${label} in place of ${variable.name}:`, [
    ...uses,
    removeFrom(source.of(definition, guards), index),
  ]);
}
