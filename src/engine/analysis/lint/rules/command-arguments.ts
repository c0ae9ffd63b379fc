import { counted, quote } from '../../../language/wording.ts';
import type { Rule } from '../rule.ts';
import type { Misfit } from '../study/commands.ts';
import { nameOf, shown } from '../text/words.ts';

/** Either side may be the wrong one, so there is no fix. */
export const commandArguments: Rule = {
  code: 'command-arguments',
  severity: 'warning',
  *check({ misfits, source }) {
    for (const misfit of misfits) {
      const { use, other } = misfit;
      yield {
        at: source.member(use.definition, use.code, 1),
        message: explain(misfit),
        related: [{ at: source.member(other.definition, other.code, 1), message: 'This is the other list.' }],
      };
    }
  },
};

function explain({ name, use, other, moved }: Misfit): string {
  const verb = use.role === 'taken' ? 'sent with' : 'taken with';
  const elsewhere = `but it is ${verb} ${shown(other.args)}`;
  return moved === undefined
    ? `This gives ${quote(name)} ${counted(use.args?.length ?? 0, 'argument')}, ${elsewhere}, so the two never match.`
    : `This gives ${quote(name)} ${shown(use.args)}, ${elsewhere}, which has ${nameOf(moved)} in another place.`;
}
