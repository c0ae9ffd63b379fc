import { Expression, type Value } from '../../../terms/value.ts';
import type { Definition } from '../../../language/program.ts';
import type { Fix } from '../../edits.ts';
import type { Rule } from '../rule.ts';
import { Kind, type Kinds } from '../study/kinds.ts';
import { fix, movableText, replace } from '../text/editing.ts';
import type { Source } from '../text/source.ts';
import { shown } from '../text/words.ts';

/** Two points in time have no sum. */
export const timestampsAdded: Rule = {
  code: 'timestamps-added',
  severity: 'error',
  *check({ mismatches, source }) {
    for (const mismatch of mismatches) {
      if (mismatch.topic !== 'timestamps-added' || mismatch.kind !== 'operands') continue;
      const { definition, code, kindsOf } = mismatch;
      const [a, b] = code.members;
      yield {
        at: source.of(definition, code),
        message: `${shown(a)} and ${shown(b)} are both timestamps, so adding them always fails. Add a duration to one of them.`,
        fixes: [b, a].map((operand) => dropTimestamp(source, definition, operand, kindsOf)),
      };
    }
  },
};

/** For an operand that is itself a timestamp plus a duration. */
function dropTimestamp(
  source: Source,
  definition: Definition,
  sum: Value | undefined,
  kindsOf: (value: Value) => Kinds,
): Fix | undefined {
  if (!(sum instanceof Expression) || sum.cls.name !== 'add') return undefined;
  const index = sum.members.findIndex((operand) => kindsOf(operand) === Kind.TIMESTAMP);
  if (index < 0) return undefined;
  const rest = movableText(source.member(definition, sum, 1 - index));
  return fix(`Drop ${shown(sum.members[index])}`, [replace(source.of(definition, sum), rest)]);
}
