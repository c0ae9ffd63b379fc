import { Expression } from '../../../terms/value.ts';
import type { Report, Rule } from '../rule.ts';
import { missedThreshold } from '../study/routes.ts';
import { waitsOf, type Wait } from '../study/shortages.ts';
import type { Study } from '../study/study.ts';
import { hostOf, ViewMember, type Placement } from '../study/survey.ts';
import { blame, type Control } from '../study/thresholds.ts';
import { raiseAbove } from '../text/raising.ts';
import { nameOf, shown } from '../text/words.ts';

const SALIENCY: Control = {
  name: 'saliency',
  member: ViewMember.SALIENCY,
  threshold: 'sln_thr',
  result: 'nothing in it is offered',
};

/** Something that a pattern waits for is never salient. */
export const saliencyUnderThreshold: Rule = {
  code: 'saliency-under-threshold',
  severity: 'warning',
  check(study) {
    const misses = new Map<Placement, () => Report>();
    for (const [placement, wait] of [...onlySupplies(study), ...lostFacts(study)]) {
      // A saliency below 0 is out of range, and reported as that.
      if (misses.has(placement) || Number(placement.view[ViewMember.SALIENCY]) < 0) continue;
      misses.set(placement, () => reportOn(study, placement, wait));
    }
    return blame(study, SALIENCY, misses);
  },
};

function* onlySupplies({ shortages }: Study): Iterable<[Placement, Wait]> {
  for (const shortage of shortages) {
    const placement = shortage.supply?.placement;
    if (shortage.cause === 'faint' && placement) yield [placement, shortage];
  }
}

/** A program builds a fact only for it to be offered, so one that never is counts even where others match too. */
function lostFacts({ survey, flow }: Study): [Placement, Wait][] {
  const isLost = ({ object, injector }: Placement): boolean =>
    injector !== undefined &&
    object instanceof Expression &&
    object.cls.isFact &&
    survey.placementsOf(object).every((each) => flow.isFaint(each));
  const lost = new Set(survey.placements.filter(isLost));
  const found: [Placement, Wait][] = [];
  for (const wait of lost.size > 0 ? waitsOf(survey, flow) : []) {
    flow.supplies.some(wait.shape, ({ placement, host }) => {
      if (placement && flow.routes.reaches(host, hostOf(wait.placement), true) && lost.delete(placement)) {
        found.push([placement, wait]);
      }
      return false;
    });
  }
  return found;
}

function reportOn({ source }: Study, placement: Placement, { owner, pattern }: Wait): Report {
  const { definition, view } = placement;
  const threshold = missedThreshold(placement, ViewMember.SALIENCY, 'sln_thr') ?? 0;
  const at = source.member(definition, view, ViewMember.SALIENCY);
  return {
    at,
    message: `The saliency ${shown(view[ViewMember.SALIENCY])} does not exceed the threshold of ${nameOf(hostOf(placement)!)}, ${shown(threshold)}, so ${nameOf(owner.code)} is never offered this.`,
    related: [{ at: source.of(owner.definition, pattern), message: 'This pattern waits for it.' }],
    fixes: [raiseAbove(at, 'saliency', threshold)],
  };
}
