import { hasRole } from '../../../terms/value.ts';
import { backwardGuardsFix } from '../backward-guards.ts';
import type { Rule } from '../rule.ts';
import { unassigned } from '../study/models.ts';
import { listed, nameOf } from '../text/words.ts';

/** Going backward, a model cannot work out when its left side has to hold. */
export const leftSideUntimed: Rule = {
  code: 'left-side-untimed',
  severity: 'warning',
  *check({ models, source, plans }) {
    for (const model of plans ? models : []) {
      const { definition, object, left, right, backward } = model;
      const isCommand = hasRole(left.payload, 'cmd');
      // Any other model without backward guards may be meant only to predict.
      const isForPlans = isCommand || backward.length > 0 || hasRole(right.payload, 'ent');
      const missing = isForPlans ? unassigned(model, right, left.timings) : [];
      if (missing.length === 0 || (isCommand && unassigned(model, right, left.variables).length > 0)) continue;
      yield {
        at: source.of(definition, left.fact),
        message: `No right side or backward guard gives ${listed(missing)} a value, so no plan can go through ${nameOf(object)}.`,
        related: [{ at: source.of(definition, backward), message: 'These are the backward guards.' }],
        fixes: [backwardGuardsFix(source, model, missing)],
      };
    }
  },
};
