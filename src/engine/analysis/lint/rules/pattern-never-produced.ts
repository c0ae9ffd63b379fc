import type { Report, Rule } from '../rule.ts';
import { lackOf, type Shortage } from '../study/shortages.ts';
import type { Study } from '../study/study.ts';
import { hostOf } from '../study/survey.ts';
import { fix, wrap } from '../text/editing.ts';
import { nameOf, shown } from '../text/words.ts';

/** Nothing that is ever injected, in any group, has the shape of a pattern. */
export const patternNeverProduced: Rule = {
  code: 'pattern-never-produced',
  severity: 'warning',
  *check(study) {
    for (const shortage of study.shortages) if (shortage.cause === 'absent') yield reportOn(study, shortage);
  },
};

function reportOn({ source, flow, survey }: Study, { owner, placement, pattern, shape }: Shortage): Report {
  const at = source.of(owner.definition, pattern);
  const result = `so ${nameOf(owner.code)} never ${survey.programs.has(owner.code) ? 'runs' : 'matches'}`;
  const asFact = lackOf(flow, flow.shape('fact', shape), hostOf(placement), false);
  if (pattern.cls.isFact || asFact?.cause === 'absent') {
    return { at, message: `Nothing that is defined, injected or derived matches ${shown(pattern)}, ${result}.` };
  }
  return {
    at,
    message: `This pattern is a bare ${pattern.cls.name}, but only the fact around one is injected, ${result}.`,
    fixes: [fix('Wrap the pattern in (fact … ::)', wrap(at, '(fact ', ' ::)'))],
  };
}
