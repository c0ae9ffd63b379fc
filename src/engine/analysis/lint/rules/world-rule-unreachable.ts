import { quote } from '../../../language/wording.ts';
import type { Rule } from '../rule.ts';
import { covers, rulesByCommand } from '../study/world.ts';

/** Each rule is compared with those above it, so this keeps the work linear. */
const MOST_COMPARED = 64;

/** The first rule whose arguments match takes a command, even if it then refuses it. */
export const worldRuleUnreachable: Rule = {
  code: 'world-rule-unreachable',
  severity: 'warning',
  *check({ program, source }) {
    for (const [name, rules] of rulesByCommand(program.world)) {
      for (const [index, { site, args }] of rules.entries()) {
        const first = rules.slice(0, Math.min(index, MOST_COMPARED)).find((above) => covers(above.args, args));
        if (first === undefined) continue;
        yield {
          at: source.at(site),
          message: `An earlier rule takes every ${quote(name)} that this one matches, so it never runs. Join the two with "if" and "else".`,
          related: [{ at: source.at(first.site), message: 'This rule comes first.' }],
        };
      }
    }
  },
};
