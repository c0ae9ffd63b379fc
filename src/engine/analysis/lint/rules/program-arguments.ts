import { counted } from '../../../language/wording.ts';
import { isSet, membersOf } from '../../../terms/value.ts';
import type { Rule } from '../rule.ts';
import { programOf } from '../study/shortages.ts';
import { capital, nameOf } from '../text/words.ts';

/** The compiler checks the arguments of an `ipgm`, under the same code. This checks those of an `ins`. */
export const programArguments: Rule = {
  code: 'program-arguments',
  severity: 'warning',
  *check({ survey, source }) {
    for (const { definition, code } of survey.instantiations) {
      const program = code.cls.name === 'ins' ? programOf(survey, code) : undefined;
      const args = survey.resolve(code.members[1]);
      const count = membersOf(program?.code.members[0]).length;
      if (program === undefined || !isSet(args) || args.length === count) continue;
      yield {
        at: source.member(definition, code, 1),
        message: `${capital(nameOf(program.code))} takes ${counted(count, 'argument')}, but is given ${args.length}, so this ins fails, and with it every production beside it.`,
        related: [{ at: source.name(program.definition), message: 'It is defined here.' }],
      };
    }
  },
};
