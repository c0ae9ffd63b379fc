import { membersOf } from '../../../terms/value.ts';
import type { Rule } from '../rule.ts';
import { nameOf, shown } from '../text/words.ts';

/** Guards test a match, and a program that runs on a timer has none. */
export const guardWithoutInput: Rule = {
  code: 'guard-without-input',
  severity: 'warning',
  *check({ survey, source }) {
    for (const { definition, code } of survey.programs.values()) {
      const [inputs, guards] = [membersOf(code.members[1]), membersOf(code.members[2])];
      if (inputs.length > 0 || guards.length === 0) continue;
      yield {
        at: source.member(definition, guards, 0),
        message: `${nameOf(code)} has no inputs, so it fires on its timer whatever ${shown(guards[0])} says. For its guards to count, give it an input, such as a reading that comes in every frame.`,
      };
    }
  },
};
