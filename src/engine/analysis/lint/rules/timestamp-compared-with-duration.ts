import { isProgram } from '../../../terms/value.ts';
import type { Rule } from '../rule.ts';
import { Kind } from '../study/kinds.ts';
import { fix, wrap } from '../text/editing.ts';
import { shown } from '../text/words.ts';

/** A point in time is neither before nor after a length of time. */
export const timestampComparedWithDuration: Rule = {
  code: 'timestamp-compared-with-duration',
  severity: 'error',
  *check({ mismatches, source }) {
    for (const mismatch of mismatches) {
      if (mismatch.topic !== 'timestamp-and-duration' || mismatch.kind !== 'operands') continue;
      const { definition, code, left } = mismatch;
      const index = left === Kind.TIMESTAMP ? 1 : 0;
      const [timestamp, duration] = [shown(code.members[1 - index]), shown(code.members[index])];
      const result = code.cls.name === 'neq' ? 'they always differ' : 'this comparison never holds';
      const edits = wrap(source.member(definition, code, index), '(+ this.vw.ijt ', ')');
      yield {
        at: source.of(definition, code),
        message: `${timestamp} is a timestamp and ${duration} is a duration, so ${result}.`,
        fixes: [isProgram(definition.object) ? fix(`Compare with (+ this.vw.ijt ${duration})`, edits) : undefined],
      };
    }
  },
};
