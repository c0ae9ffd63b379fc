import type { Rule } from '../rule.ts';
import { placeOfMismatch } from '../study/typing.ts';
import { shown } from '../text/words.ts';

/** Only the author knows the unit, so there is no fix. */
export const timeWithoutUnit: Rule = {
  code: 'time-without-unit',
  severity: 'warning',
  *check({ mismatches, source }) {
    for (const mismatch of mismatches) {
      if (mismatch.topic !== 'unitless' || mismatch.kind !== 'operands') continue;
      const amount = shown(mismatch.code.members.find((member) => typeof member === 'number'));
      yield {
        at: placeOfMismatch(source, mismatch),
        message: `Beside a timestamp, ${amount} counts microseconds. Write the unit, as in ${amount}ms or ${amount}us.`,
      };
    }
  },
};
