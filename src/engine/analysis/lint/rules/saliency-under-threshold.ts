import type { Rule } from '../rule.ts';
import { missedThreshold } from '../study/routes.ts';
import { ViewMember, type Placement } from '../study/survey.ts';
import { raiseAbove } from '../text/raising.ts';
import { nameOf, shown } from '../text/words.ts';

/** The only thing that a pattern could match is never salient. */
export const saliencyUnderThreshold: Rule = {
  code: 'saliency-under-threshold',
  severity: 'warning',
  *check({ shortages, source }) {
    const reported = new Set<Placement>();
    for (const { cause, supply, owner, pattern } of shortages) {
      const placement = supply?.placement;
      if (cause !== 'faint' || !placement || !supply.host || reported.has(placement)) continue;
      const saliency = placement.view[ViewMember.SALIENCY];
      // A saliency below 0 is out of range, and reported as that.
      if (typeof saliency === 'number' && saliency < 0) continue;
      reported.add(placement);
      const threshold = missedThreshold(placement, ViewMember.SALIENCY, 'sln_thr') ?? 0;
      const at = source.member(placement.definition, placement.view, ViewMember.SALIENCY);
      yield {
        at,
        message: `The saliency ${shown(saliency)} does not exceed the threshold of ${nameOf(supply.host)}, ${shown(threshold)}, so ${nameOf(owner.code)} is never offered this.`,
        related: [{ at: source.of(owner.definition, pattern), message: 'This pattern waits for it.' }],
        fixes: [raiseAbove(at, 'saliency', threshold)],
      };
    }
  },
};
