import type { Rule } from '../rule.ts';
import { commandWanted } from '../study/shortages.ts';
import { hostOf } from '../study/survey.ts';
import { hostIn, moveView } from '../text/moving.ts';
import { capital, nameOf } from '../text/words.ts';

/** Goals on commands appear where the models run. */
export const ejectorOutsidePrimary: Rule = {
  code: 'ejector-outside-primary',
  severity: 'warning',
  *check({ shortages, source }) {
    for (const { cause, shape, owner, placement, supply } of shortages) {
      const host = hostOf(placement);
      if (cause !== 'elsewhere' || commandWanted(shape) === undefined || !host || !supply?.host) continue;
      yield {
        at: hostIn(source, placement),
        message: `${capital(nameOf(owner.code))} runs in ${nameOf(host)}, but goals on commands appear in ${nameOf(supply.host)}, so the command is planned and never sent.`,
        fixes: [moveView(source, placement, supply.host)],
      };
    }
  },
};
