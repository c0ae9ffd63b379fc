import type { Rule } from '../rule.ts';
import { commandWanted, homesOf } from '../study/shortages.ts';
import { hostOf } from '../study/survey.ts';
import { hostIn, moveView } from '../text/moving.ts';
import { capital, nameOf } from '../text/words.ts';

/** Goals on commands appear where the models run, and wherever a program passes them on to. */
export const ejectorOutsidePrimary: Rule = {
  code: 'ejector-outside-primary',
  severity: 'warning',
  *check({ shortages, source, survey, flow }) {
    for (const { cause, shape, owner, placement, supply } of shortages) {
      const host = hostOf(placement);
      if (cause !== 'elsewhere' || commandWanted(shape) === undefined || !host || !supply?.host) continue;
      const program = survey.programs.get(owner.code);
      const homes = program === undefined ? [supply.host] : homesOf(survey, flow, program);
      const groups = (homes.length > 0 ? homes : [supply.host]).map(nameOf).join(' and ');
      yield {
        at: hostIn(source, placement),
        message: `${capital(nameOf(owner.code))} runs in ${nameOf(host)}, but goals on commands appear in ${groups}, so the command is planned and never sent.`,
        fixes: homes.length === 1 ? [moveView(source, placement, homes[0])] : [],
      };
    }
  },
};
