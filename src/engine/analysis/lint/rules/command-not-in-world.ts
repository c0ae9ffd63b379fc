import { functionName } from '../../../executive/programs/dialect.ts';
import { didYouMean } from '../../../language/spelling.ts';
import { quote } from '../../../language/wording.ts';
import type { Rule } from '../rule.ts';
import { canMatch } from '../study/can-match.ts';
import { shapeOf } from '../study/shape-index.ts';
import type { Study } from '../study/study.ts';
import { rulesByCommand } from '../study/world.ts';
import { shown } from '../text/words.ts';

/** The world refuses a command for which it has no rule. */
export const commandNotInWorld: Rule = {
  code: 'command-not-in-world',
  severity: 'warning',
  *check(study) {
    const { program, survey, source } = study;
    if (program.world === undefined) return;
    const rules = rulesByCommand(program.world);
    const settled = answeredElsewhere(study);
    for (const { definition, code, patternOwner } of survey.deviceCommands) {
      const name = functionName(code);
      if (name === undefined || settled.has(name) || (patternOwner && patternOwner.code.cls.role !== 'mdl')) continue;
      const args = shapeOf(code.members[1] ?? null, survey);
      const known = rules.get(name) ?? [];
      if (known.some((rule) => canMatch(shapeOf(rule.args, survey), args))) continue;
      if (known.length === 0) settled.add(name);
      const lack = known.length === 0 ? 'no rule' : `no rule with the arguments ${shown(code.members[1])}`;
      const advice = known.length === 0 ? didYouMean(name, rules.keys()) || ` Add "on ${name}" to it.` : '';
      yield {
        at: source.of(definition, code),
        message: `The world has ${lack} for ${quote(name)}, so it refuses this command.${advice}`,
        related: known.map(({ site }) => ({ at: source.at(site), message: 'This rule takes other arguments.' })),
      };
    }
  },
};

/** The executive's own command, and those that a program carries out with no help from the world. */
function answeredElsewhere({ survey }: Study): Set<string | undefined> {
  const taken = survey.deviceCommands.filter(({ patternOwner }) => {
    const taker = patternOwner && survey.programs.get(patternOwner.code);
    return taker !== undefined && taker.ejections.length === 0 && taker.injections.length > 0;
  });
  return new Set(['set_countermeasure', ...taken.map(({ code }) => functionName(code))]);
}
