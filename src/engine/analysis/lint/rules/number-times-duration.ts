import type { Expression } from '../../../terms/value.ts';
import type { Rule } from '../rule.ts';
import { placeOfMismatch } from '../study/typing.ts';
import { fix, reorder } from '../text/editing.ts';
import { shown } from '../text/words.ts';

/** A product has the type of its first operand. Beside a timestamp that does no harm, as a number counts microseconds. */
export const numberTimesDuration: Rule = {
  code: 'number-times-duration',
  severity: 'warning',
  *check({ mismatches, source }) {
    const reported = new Set<Expression>();
    for (const mismatch of mismatches) {
      const { topic, product, definition } = mismatch;
      if (topic !== 'product' || product === undefined || reported.has(product)) continue;
      reported.add(product);
      const operands = [0, 1].map((index) => source.member(definition, product, index));
      const swapped = `(* ${shown(product.members[1])} ${shown(product.members[0])})`;
      const result =
        mismatch.kind === 'operands' ? 'comparing it with a duration never holds' : 'it cannot serve as a duration';
      yield {
        at: source.of(definition, product),
        message: `A number times a duration gives a number, so ${result}. ${swapped} is a duration.`,
        related: [{ at: placeOfMismatch(source, mismatch), message: 'A duration is needed here.' }],
        fixes: [fix(`Swap the operands: ${swapped}`, reorder(operands, [1, 0]))],
      };
    }
  },
};
