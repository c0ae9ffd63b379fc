import { payloadOf } from '../../../reasoning/fact-pattern.ts';
import { printValue } from '../../../terms/print.ts';
import { hasRole, membersOf, ObjectValue, type Value } from '../../../terms/value.ts';
import type { Rule } from '../rule.ts';
import { shapeOf } from '../study/shape-index.ts';
import { inputsOf } from '../study/shortages.ts';
import type { Study } from '../study/study.ts';

/** The world has the attribute, but keeps it from the agent. */
export const neverSensed: Rule = {
  code: 'never-sensed',
  severity: 'warning',
  *check(study) {
    const { program, survey, source } = study;
    if (program.world === undefined) return;
    const users = [
      ...survey.schemas.map((found) => ({ ...found, patterns: membersOf(found.code.members[1]) })),
      ...[...survey.programs.values()].map((found) => ({ ...found, patterns: inputsOf(survey, found) })),
    ];
    const reported = new Set<string>();
    for (const { definition, code, patterns } of users) {
      for (const pattern of code.cls.role === '|pgm' ? [] : patterns) {
        const hidden = hiddenIn(study, pattern);
        if (hidden === undefined || reported.has(hidden.place) || !hasRole(pattern, 'fact')) continue;
        reported.add(hidden.place);
        yield {
          at: source.of(definition, pattern),
          message: `The world never senses ${hidden.place}, so the agent cannot see this hold. Add "sense ${hidden.place}" to the world.`,
          related: [{ at: source.at(hidden.site), message: 'The world has it here.' }],
        };
      }
    }
  },
};

/** What a fact's pattern is about, if that is in the world's state and no fact about it ever comes. */
export function hiddenIn(
  { program, survey, flow }: Study,
  pattern: Value,
): { place: string; site: number } | undefined {
  const marker = hasRole(pattern, 'fact') ? payloadOf(shapeOf(pattern, survey)) : undefined;
  if (!hasRole(marker, 'mk.val')) return undefined;
  const [thing = null, attribute] = marker.members;
  const site = attribute instanceof ObjectValue ? program.world?.attributes.get(attribute.label ?? '') : undefined;
  if (site === undefined) return undefined;
  const anyValue = flow.shape('fact', flow.shape('mk.val', thing, attribute!));
  if (flow.supplies.some(anyValue, ({ isPredicted }) => isPredicted !== true)) return undefined;
  return {
    place: (thing instanceof ObjectValue ? [thing, attribute!] : [attribute!])
      .map((each) => printValue(each))
      .join('.'),
    site,
  };
}
