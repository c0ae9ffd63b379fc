/** Tells whether views that miss a threshold are at fault, or their group is. */
import type { ObjectValue } from '../../../terms/value.ts';
import type { Report } from '../rule.ts';
import { hostIn } from '../text/moving.ts';
import { nameOf, shown } from '../text/words.ts';
import { missedThreshold } from './routes.ts';
import type { Study } from './study.ts';
import { append, hostOf, memberNamed, type Placement } from './survey.ts';

export interface Control {
  readonly name: 'activation' | 'saliency';
  /** Its position in a view. */
  readonly member: number;
  readonly threshold: 'act_thr' | 'sln_thr';
  /** What follows for a group whose threshold is too high. */
  readonly result: string;
}

const MOST_RELATED = 3;

/** One report for each group that is the likelier cause, and otherwise the report of each view. */
export function* blame(study: Study, control: Control, misses: ReadonlyMap<Placement, () => Report>): Iterable<Report> {
  const byGroup = new Map<ObjectValue, Placement[]>();
  for (const placement of misses.keys()) append(byGroup, hostOf(placement)!, placement);
  const passable = new Set(study.survey.placements.filter((each) => passes(each, control)).map(hostOf));
  for (const [group, views] of byGroup) {
    const threshold = Number(memberNamed(group, control.threshold));
    const areMeantToPass = views.length > 1 && views.every(({ view }) => Number(view[control.member]) > 0);
    const isTooHigh = threshold >= 1 || (areMeantToPass && !passable.has(group));
    if (!isTooHigh || !study.source.name(study.definitionOf(group)).isReplaceable) {
      for (const view of views) yield misses.get(view)!();
    }
    // A threshold above 1 is out of range, and reported as that.
    else if (threshold <= 1) yield reportOnGroup(study, control, group, views);
  }
}

function passes(placement: Placement, { member, threshold }: Control): boolean {
  return typeof placement.view[member] === 'number' && missedThreshold(placement, member, threshold) === undefined;
}

function reportOnGroup(study: Study, control: Control, group: ObjectValue, views: readonly Placement[]): Report {
  const { source } = study;
  const index = group.cls.memberNames.indexOf(control.threshold);
  return {
    at: source.member(study.definitionOf(group), group, index),
    message: `The ${control.name} threshold of ${nameOf(group)} is ${shown(group.members[index])}, which no view there exceeds, so ${control.result}.`,
    related: views.slice(0, MOST_RELATED).map((placement) => ({
      at: hostIn(source, placement),
      message: `This view has the ${control.name} ${shown(placement.view[control.member])}.`,
    })),
  };
}
