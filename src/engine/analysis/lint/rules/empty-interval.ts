import { Timestamp } from '../../../terms/time.ts';
import { Expression, hasRole, membersOf, ObjectValue, type Variable } from '../../../terms/value.ts';
import { variablesOf } from '../../../terms/variables.ts';
import type { Report, Rule } from '../rule.ts';
import type { ModelParts } from '../study/models.ts';
import { shiftTo, type Shift } from '../study/shifts.ts';
import type { Study } from '../study/study.ts';
import { nameOf, shown } from '../text/words.ts';

type Interval = readonly Variable[];

/** A fact ends before it starts, or a model's guards leave an interval no length. */
export const emptyInterval: Rule = {
  code: 'empty-interval',
  severity: 'warning',
  *check(study) {
    yield* reversedFacts(study);
    for (const model of study.models) yield* collapsedIntervals(study, model);
  },
};

function* reversedFacts(study: Study): Iterable<Report> {
  for (const { definition, object } of study.survey.placements) {
    if (!(object instanceof Expression && object.cls.isFact)) continue;
    const [, after, before] = object.members;
    if (!(after instanceof Timestamp && before instanceof Timestamp) || after.us <= before.us) continue;
    yield {
      at: study.source.member(object instanceof ObjectValue ? study.definitionOf(object) : definition, object, 1),
      message: `This fact starts at ${shown(after)}, after its end at ${shown(before)}, so it never holds.`,
    };
  }
}

function* collapsedIntervals({ source }: Study, model: ModelParts): Iterable<Report> {
  const { definition, object, left, right, forward, backward } = model;
  const given = membersOf(object.members[0])
    .filter((each) => hasRole(each, 'ti'))
    .map((each) => variablesOf(each));
  const intervals = [...given, left.timings, right.timings];
  const computed = [[right.timings, forward] as const, ...given.map((interval) => [interval, backward] as const)];
  for (const [interval, guards] of computed) {
    const [start, end] = interval.map((variable) => shiftTo(variable, guards));
    if (!start || !end || !isCollapsed(start, end, intervals)) continue;
    const [culprit, other] = intervals.some((each) => each[1] === start.from) ? [start, end] : [end, start];
    yield {
      at: source.of(definition, culprit.guard),
      message: `${shown(start.guard)} and ${shown(end.guard)} give an interval of ${nameOf(object)} that ends no later than it starts.`,
      related: [{ at: source.of(definition, other.guard), message: 'This gives the other end.' }],
    };
  }
}

/** Both ends are counted from one time, or each from the opposite end of another interval. */
function isCollapsed(start: Shift, end: Shift, intervals: readonly Interval[]): boolean {
  const isCrossed = intervals.some(([first, last]) => start.from === last && end.from === first);
  return end.us <= start.us && (start.from === end.from || isCrossed);
}
