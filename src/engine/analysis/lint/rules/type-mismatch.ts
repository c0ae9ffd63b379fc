import type { Rule } from '../rule.ts';
import { describeKinds } from '../study/kinds.ts';
import { placeOfMismatch, type Mismatch } from '../study/typing.ts';
import { signOf } from '../text/words.ts';

/** Any other operands that no operator takes, and computed values that do not fit their place. */
export const typeMismatch: Rule = {
  code: 'type-mismatch',
  severity: 'warning',
  *check({ mismatches, source }) {
    for (const mismatch of mismatches) {
      if (mismatch.topic === 'other') yield { at: placeOfMismatch(source, mismatch), message: explain(mismatch) };
    }
  },
};

function explain(mismatch: Mismatch): string {
  if (mismatch.kind === 'member') {
    return `This gives ${describeKinds(mismatch.found)} where ${describeKinds(mismatch.wanted)} is needed, so the time is lost.`;
  }
  const { code, left, right } = mismatch;
  const result = code.cls.name === 'equ' || code.cls.name === 'neq' ? 'which are never equal' : 'so it always fails';
  return `"${signOf(code)}" is given ${describeKinds(left)} and ${describeKinds(right)}, ${result}.`;
}
