import { Rating } from '../../../reasoning/model.ts';
import type { Rule } from '../rule.ts';
import { missedThreshold } from '../study/routes.ts';
import { ViewMember } from '../study/survey.ts';
import { nameOf } from '../text/words.ts';

/** A subgoal's confidence is its goal's times the success rate. A model that is not active has failed its way to 0. */
export const successRateZero: Rule = {
  code: 'success-rate-zero',
  severity: 'warning',
  *check({ plans, models, survey, source }) {
    if (!plans) return;
    for (const { definition, object } of models) {
      if (object.members[Rating.SUCCESS_RATE] !== 0) continue;
      const views = survey.placementsOf(object);
      if (views.every((view) => missedThreshold(view, ViewMember.ACTIVATION, 'act_thr') !== undefined)) continue;
      yield {
        at: source.member(definition, object, Rating.SUCCESS_RATE),
        message: `The success rate of ${nameOf(object)} is 0, so what it derives has no confidence, and no plan goes through it.`,
      };
    }
  },
};
