import { payloadOf } from '../../../reasoning/fact-pattern.ts';
import { Expression, Labelled } from '../../../terms/value.ts';
import type { Report, Rule } from '../rule.ts';
import type { Shortage } from '../study/shortages.ts';
import type { Study } from '../study/study.ts';
import { fix, wrap } from '../text/editing.ts';
import { nameOf, shown } from '../text/words.ts';
import { hiddenIn } from './never-sensed.ts';

/** Nothing that is ever injected, in any group, has the shape of a pattern. An anti-program waits for just that. */
export const patternNeverProduced: Rule = {
  code: 'pattern-never-produced',
  severity: 'warning',
  *check(study) {
    for (const shortage of study.shortages) {
      if (shortage.cause !== 'absent' || shortage.owner.code.cls.role === '|pgm') continue;
      // What the world keeps hidden is reported as that.
      if (!hiddenIn(study, shortage.pattern)) yield reportOn(study, shortage);
    }
  },
};

function reportOn({ source, flow, survey, program }: Study, { owner, pattern, shape }: Shortage): Report {
  const at = source.of(owner.definition, pattern);
  const result = `so ${nameOf(owner.code)} never ${survey.programs.has(owner.code) ? 'runs' : 'matches'}`;
  const isInFact = (): boolean =>
    flow.supplies.some(flow.shape('fact', shape), (supply) => payloadOf(supply.shape) instanceof Expression);
  const origins = program.world ? 'sensed, defined, injected' : 'defined, injected';
  if (pattern.cls.isFact || !isInFact()) {
    return { at, message: `Nothing that is ${origins} or derived matches ${shown(pattern)}, ${result}.` };
  }
  // A label goes on naming what it named.
  const skeletons = survey.programs.get(owner.code)?.inputs.map(({ members }) => members[0]) ?? [];
  const label = skeletons.filter((skeleton) => skeleton instanceof Labelled).find(({ value }) => value === pattern);
  const whole = label === undefined ? at : source.of(owner.definition, label);
  return {
    at,
    message: `This pattern is a bare ${pattern.cls.name}, but only the fact around one is injected, ${result}.`,
    fixes: [fix('Wrap the pattern in (fact … ::)', wrap(whole, '(fact ', ' ::)'))],
  };
}
