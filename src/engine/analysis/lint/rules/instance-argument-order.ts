import { printValue } from '../../../terms/print.ts';
import type { Rule } from '../rule.ts';
import { fix, reorder } from '../text/editing.ts';
import { nameOf } from '../text/words.ts';

/** An `icst` or `imdl` lists the right values in the wrong places. */
export const instanceArgumentOrder: Rule = {
  code: 'instance-argument-order',
  severity: 'error',
  *check(study) {
    const { source } = study;
    for (const { list, order, rivals } of study.instances.misordered) {
      const { owner, target, isTemplate, args, parameters } = list;
      const members = args.map((_, index) => source.member(owner.definition, args, index));
      const right = printValue(
        order.map((index) => args[index]!),
        { declaring: true },
      );
      const takes = `${nameOf(target)} ${isTemplate ? 'takes' : 'exposes'} ${printValue(parameters, { declaring: true })}`;
      yield {
        at: source.of(owner.definition, args),
        message: `These values are out of order: ${takes}, so they land in the wrong places. Write ${right}.`,
        related: [
          { at: source.name(study.definitionOf(target)), message: 'It is defined here.' },
          ...rivals.map((rival) => ({
            at: source.of(owner.definition, rival.args),
            message: 'This list uses them the other way round.',
          })),
        ],
        fixes: [fix(`Reorder to ${right}`, reorder(members, order))],
      };
    }
  },
};
