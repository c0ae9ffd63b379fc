import type { Rule } from '../rule.ts';
import { isRunnable } from '../study/survey.ts';
import { nameOf } from '../text/words.ts';

/** A loaded file or a classes file may serve other seeds, so only the seed's own definitions count as unused. */
export const unusedDefinition: Rule = {
  code: 'unused-definition',
  severity: 'warning',
  isLastResort: true,
  *check({ program, survey, source, flow, isVocabulary }) {
    if (isVocabulary) return;
    const { seed } = source;
    for (const definition of program.definitions) {
      const { object } = definition;
      if (survey.named.has(object) || source.treeOf(object.site) !== seed) continue;
      // What could run has rules of its own.
      if (isRunnable(object) || survey.programs.has(object)) continue;
      const isTerm = object.cls.role === 'ent' || object.cls.role === 'ont';
      // A device finds entities and attributes by their labels. Any other object with a view may be an input.
      if (
        isTerm
          ? flow.hasDevice || !survey.placementsOf(object).every((each) => flow.isFaint(each))
          : definition.views.length > 0
      )
        continue;
      // A marker is also found through the objects that it marks, and the executive reads some by their class.
      if (object.cls.isMarker && (survey.readsMarkers || object.label === undefined)) continue;
      yield {
        at: source.name(definition),
        message: `Nothing names ${nameOf(object)}, and no program or model is offered it, so it has no effect.`,
      };
    }
  },
};
