import { Expression } from '../../../terms/value.ts';
import type { Report, Rule } from '../rule.ts';
import { missedThreshold } from '../study/routes.ts';
import { programOf } from '../study/shortages.ts';
import type { Study } from '../study/study.ts';
import { hostOf, isRunnable, ViewMember, type Placement } from '../study/survey.ts';
import { blame, type Control } from '../study/thresholds.ts';
import { raiseAbove } from '../text/raising.ts';
import { nameOf, shown } from '../text/words.ts';

const ACTIVATION: Control = {
  name: 'activation',
  member: ViewMember.ACTIVATION,
  threshold: 'act_thr',
  result: 'nothing in it runs',
};

/** A program, state or model has no active view, and nothing can wake it. */
export const activationUnderThreshold: Rule = {
  code: 'activation-under-threshold',
  severity: 'warning',
  check(study) {
    const { survey } = study;
    if (survey.isAdjusted('act', 'act_thr')) return [];
    const misses = new Map<Placement, () => Report>();
    for (const placement of survey.placements) {
      const { object, view } = placement;
      if (!(object instanceof Expression) || !isRunnable(object)) continue;
      const placements = survey.placementsOf(object);
      if (placement !== placements[0] || placements.some((each) => missed(each) === undefined)) continue;
      // An activation below 0 is out of range, and reported as that.
      if (Number(view[ViewMember.ACTIVATION]) >= 0) misses.set(placement, () => reportOn(study, placement, object));
    }
    return blame(study, ACTIVATION, misses);
  },
};

function reportOn(study: Study, placement: Placement, object: Expression): Report {
  const { survey, source } = study;
  const { definition, view } = placement;
  const [host, threshold] = [hostOf(placement)!, missed(placement)!];
  const at = source.member(definition, view, ViewMember.ACTIVATION);
  const name = nameOf(programOf(survey, object)?.code ?? object);
  return {
    at,
    message: `The activation ${shown(view[ViewMember.ACTIVATION])} does not exceed the threshold of ${nameOf(host)}, ${shown(threshold)}, so ${name} never runs.`,
    related: [{ at: source.name(study.definitionOf(host)), message: 'The group is defined here.' }],
    fixes: [raiseAbove(at, 'activation', threshold)],
  };
}

function missed(placement: Placement): number | undefined {
  return missedThreshold(placement, ViewMember.ACTIVATION, 'act_thr');
}
