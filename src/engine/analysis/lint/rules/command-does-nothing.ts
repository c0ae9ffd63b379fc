import { functionName } from '../../../executive/programs/dialect.ts';
import type { Rule } from '../rule.ts';

const IDLE_COMMANDS: ReadonlySet<string> = new Set(['_eje', '_new_class', '_del_class', '_ldc', '_swp']);

/** Five commands of the executive compile and have no effect, here as in OpenAERA. */
export const commandDoesNothing: Rule = {
  code: 'command-does-nothing',
  severity: 'warning',
  *check({ survey, source }) {
    for (const { definition, code } of survey.commands) {
      const name = functionName(code) ?? '';
      if (!IDLE_COMMANDS.has(name)) continue;
      const advice = name === '_eje' ? ' To send a command to the device, make the cmd itself a production.' : '';
      yield { at: source.of(definition, code), message: `"${name.slice(1)}" compiles, but does nothing.${advice}` };
    }
  },
};
