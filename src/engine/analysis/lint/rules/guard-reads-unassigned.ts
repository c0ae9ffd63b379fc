import { hasRole, Labelled, type Value, type Variable } from '../../../terms/value.ts';
import { variablesOf } from '../../../terms/variables.ts';
import type { Rule } from '../rule.ts';
import { assignmentsIn, givenBy, unassigned, type ModelParts, type Side } from '../study/models.ts';
import { listed, nameOf } from '../text/words.ts';

/** A guard of a model needs a variable that has no value yet. */
export const guardReadsUnassigned: Rule = {
  code: 'guard-reads-unassigned',
  severity: 'warning',
  *check({ models, source, plans, settings }) {
    for (const model of models) {
      const { definition, object, left, right, forward, backward } = model;
      const forwardFault = hasRole(right.payload, 'ent') ? undefined : firstFault(model, left, right, forward);
      const foreseen = settings.aiming && hasRole(left.payload, 'icst') ? left.variables : [];
      const fault = forwardFault ?? (plans ? firstFault(model, right, left, backward, foreseen) : undefined);
      if (fault === undefined) continue;
      const guards = forwardFault ? forward : backward;
      const later = assignmentsIn(guards).find(({ variable }) => fault.lacking.includes(variable));
      const result = forwardFault ? `${nameOf(object)} never predicts` : `no plan can go through ${nameOf(object)}`;
      yield {
        at: source.member(definition, guards, fault.index),
        message: `This guard reads ${listed(fault.lacking)} before anything gives it a value, so ${result}.`,
        related: later
          ? [{ at: source.of(definition, later), message: 'Guards run in written order, and it is assigned here.' }]
          : [],
      };
    }
  },
};

function firstFault(
  model: ModelParts,
  from: Side,
  to: Side,
  guards: readonly Value[],
  foreseen: readonly Variable[] = [],
): { index: number; lacking: Variable[] } | undefined {
  // Going backward, the executive asks what the guards need before it looks at the requirements.
  const known = [...givenBy(model, from), ...(from === model.left ? model.supplied : foreseen)];
  for (const [index, guard] of guards.entries()) {
    const target = guard instanceof Labelled ? guard.variable : undefined;
    const lacking = variablesOf(guard instanceof Labelled ? guard.value : guard).filter(
      (operand) => !known.includes(operand),
    );
    // The executive skips an assignment to a variable that has a value, if it lacks an operand.
    if (lacking.length > 0 && !(target && known.includes(target))) {
      // A command's argument or an effect that nothing assigns has a rule of its own.
      const isCovered = to === model.right || hasRole(to.payload, 'cmd');
      const reported = isCovered ? unassigned(model, from, [...to.variables, ...to.timings]) : [];
      return lacking.some((variable) => reported.includes(variable)) ? undefined : { index, lacking };
    }
    if (target) known.push(target);
  }
  return undefined;
}
