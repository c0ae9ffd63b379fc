import type { ObjectValue } from '../../../terms/value.ts';
import type { Rule } from '../rule.ts';
import { isRunnable, memberNamed } from '../study/survey.ts';
import type { Source } from '../text/source.ts';
import { capital, nameOf } from '../text/words.ts';

/** An `ipgm`, a state or a model works only through a view. */
export const neverInAGroup: Rule = {
  code: 'never-in-a-group',
  severity: 'warning',
  *check({ program, survey, source }) {
    const setAside = new Set(survey.markers.flatMap(({ members }) => members));
    for (const definition of program.definitions) {
      const { object } = definition;
      // A marker that names it may be there for a program to find it by.
      if (!isRunnable(object) || survey.placementsOf(object).length > 0 || setAside.has(object)) continue;
      if (object.cls.role === 'mdl' && isOnBlackList(object, source)) continue;
      yield {
        at: source.name(definition),
        message: `${capital(nameOf(object))} has no view and no program injects it, so it never runs.`,
      };
    }
  },
};

/** An export lists the models that failed without a view, so that they are not learned again. */
function isOnBlackList(model: ObjectValue, source: Source): boolean {
  return source.treeOf(model.site) !== source.seed || memberNamed(model, 'sr') !== 1;
}
