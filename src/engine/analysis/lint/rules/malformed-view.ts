import { Expression, hasRole } from '../../../terms/value.ts';
import type { Rule } from '../rule.ts';
import { isJumbled, isRunnable, ViewMember } from '../study/survey.ts';
import { fix, insertInto } from '../text/editing.ts';
import { VIEW_ORDER, viewOrderFix } from '../text/view-order.ts';

/** The compiler checks the views of definitions. To it, the view in an `inj` is just a set. */
export const malformedView: Rule = {
  code: 'malformed-view',
  severity: 'error',
  *check({ survey, source }) {
    for (const placement of survey.placements) {
      const { definition, object, view, injector } = placement;
      if (injector === undefined) continue;
      if (isJumbled(placement) || view.length <= ViewMember.HOST) {
        const at = source.of(definition, view);
        const message = `A view lists ${VIEW_ORDER}. These members do not fit that, so the object does not arrive as meant.`;
        yield { at, message, fixes: [viewOrderFix(at, (index) => hasRole(view[index], 'grp'))] };
      } else if (object instanceof Expression && isRunnable(object) && view.length === ViewMember.ACTIVATION) {
        const at = source.of(definition, view);
        const message = 'This view has no activation, so what it injects never runs.';
        yield { at, message, fixes: [fix('Append the activation 1', [insertInto(at, view.length, ['1'])])] };
      }
    }
  },
};
