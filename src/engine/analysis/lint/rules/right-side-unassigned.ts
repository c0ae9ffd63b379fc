import { hasRole, type Variable } from '../../../terms/value.ts';
import type { Fix } from '../../edits.ts';
import type { Rule } from '../rule.ts';
import { Inverter } from '../study/inversion.ts';
import { assignmentsIn, givenBy, unassigned, type ModelParts } from '../study/models.ts';
import { fix } from '../text/editing.ts';
import type { Source } from '../text/source.ts';
import { listed, nameOf } from '../text/words.ts';

/** Going forward, a variable of a model's right side gets no value. */
export const rightSideUnassigned: Rule = {
  code: 'right-side-unassigned',
  severity: 'warning',
  *check({ models, source }) {
    for (const model of models) {
      const { definition, object, left, right, forward } = model;
      if (hasRole(right.payload, 'ent')) continue;
      // A requirement leaves open whatever it does not care about.
      const values = hasRole(right.payload, 'imdl') ? [] : right.variables;
      const missing = unassigned(model, left, [...values, ...right.timings]);
      if (missing.length === 0) continue;
      const isTimed = !missing.some((variable) => right.timings.includes(variable));
      const result = isTimed ? 'predicts an unknown value' : 'cannot say when, and predicts nothing';
      yield {
        at: source.of(definition, right.fact),
        message: `No template, left side or forward guard gives ${listed(missing)} a value, so ${nameOf(object)} ${result}.`,
        related: [{ at: source.of(definition, forward), message: 'These are the forward guards.' }],
        fixes: [invertBackwardGuards(source, model, missing)],
      };
    }
  },
};

function invertBackwardGuards(source: Source, model: ModelParts, missing: readonly Variable[]): Fix | undefined {
  const { left, template, forward, backward } = model;
  const inverter = new Inverter(source, model);
  const known = [...givenBy(model, left), ...assignmentsIn(forward).map(({ variable }) => variable)];
  // An effect is timed from the template's interval, if there is one, since a command may come late in its frame.
  const fromTemplate = assignmentsIn(backward).filter(
    ({ variable }) => template.includes(variable) || !left.timings.includes(variable),
  );
  const added = [fromTemplate, backward]
    .map((guards) => inverter.solve(guards, missing, known))
    .find(({ length }) => length === missing.length);
  return (
    added && fix(`Add the forward guard ${added.map(({ text }) => text).join(' ')}`, inverter.insert(forward, added))
  );
}
