import { Expression } from '../../../terms/value.ts';
import type { Rule } from '../rule.ts';
import { missedThreshold } from '../study/routes.ts';
import { programOf } from '../study/shortages.ts';
import { hostOf, isRunnable, ViewMember, type Placement } from '../study/survey.ts';
import { raiseAbove } from '../text/raising.ts';
import { nameOf, shown } from '../text/words.ts';

/** A program, state or model has no active view, and nothing can wake it. */
export const activationUnderThreshold: Rule = {
  code: 'activation-under-threshold',
  severity: 'warning',
  *check(study) {
    const { survey, source } = study;
    if (survey.isAdjusted('act', 'act_thr')) return;
    for (const placement of survey.placements) {
      const { definition, object, view } = placement;
      const host = hostOf(placement);
      if (!(object instanceof Expression) || !isRunnable(object) || host === undefined) continue;
      const placements = survey.placementsOf(object);
      const activation = view[ViewMember.ACTIVATION];
      const threshold = missed(placement);
      if (
        threshold === undefined ||
        placement !== placements[0] ||
        !placements.every((each) => missed(each) !== undefined)
      )
        continue;
      // An activation below 0 is out of range, and reported as that.
      if (typeof activation === 'number' && activation < 0) continue;
      const at = source.member(definition, view, ViewMember.ACTIVATION);
      const name = nameOf(programOf(survey, object)?.code ?? object);
      yield {
        at,
        message: `The activation ${shown(activation)} does not exceed the threshold of ${nameOf(host)}, ${shown(threshold)}, so ${name} never runs.`,
        related: [{ at: source.name(study.definitionOf(host)), message: 'The group is defined here.' }],
        fixes: [raiseAbove(at, 'activation', threshold)],
      };
    }
  },
};

function missed(placement: Placement): number | undefined {
  return missedThreshold(placement, ViewMember.ACTIVATION, 'act_thr');
}
