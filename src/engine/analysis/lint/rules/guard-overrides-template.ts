import { quote } from '../../../language/wording.ts';
import { Labelled, type Value } from '../../../terms/value.ts';
import { variablesOf } from '../../../terms/variables.ts';
import type { Fix } from '../../edits.ts';
import type { Rule } from '../rule.ts';
import { assignmentsIn, placesOf, type ModelParts } from '../study/models.ts';
import { fix, movableText, removeFrom, replace } from '../text/editing.ts';
import type { Source } from '../text/source.ts';
import { nameOf } from '../text/words.ts';

/** A forward guard replaces a value that a requirement supplied. */
export const guardOverridesTemplate: Rule = {
  code: 'guard-overrides-template',
  severity: 'warning',
  *check({ models, source }) {
    for (const model of models) {
      const { definition, object, template, forward } = model;
      for (const guard of assignmentsIn(forward).filter(({ variable }) => template.includes(variable))) {
        const result = `so the instances of ${nameOf(object)} no longer match what its requirements supplied`;
        yield {
          at: source.of(definition, guard),
          message: `This forward guard overwrites the template variable ${quote(guard.variable.name)}, ${result}.`,
          fixes: [writeInPlace(source, model, guard)],
        };
      }
    }
  },
};

/** A guard can assign only to a variable of the template or a pattern, so there can be no new one for the value. */
function writeInPlace(source: Source, model: ModelParts, guard: Labelled): Fix | undefined {
  const { definition, template, left, right, forward, backward } = model;
  const { variable, value } = guard;
  const isAssignedOnce =
    assignmentsIn([...forward, ...backward]).filter((each) => each.variable === variable).length === 1;
  const isInPattern = variablesOf([left.fact, right.fact]).includes(variable);
  if (!isAssignedOnce || isInPattern || !variablesOf(value).every((operand) => template.includes(operand)))
    return undefined;
  const index = forward.indexOf(guard);
  const text = movableText(source.member(definition, guard, 0));
  const readers: Value[] = [...forward.slice(index + 1), ...backward];
  const uses = placesOf(variable, readers).map(([parent, at]) => replace(source.member(definition, parent, at), text));
  return fix(`Write ${text} where ${variable.name} is read`, [
    removeFrom(source.of(definition, forward), index),
    ...uses,
  ]);
}
