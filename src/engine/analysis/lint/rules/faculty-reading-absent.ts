import { trafficOf } from '../../../language/faculties/traffic.ts';
import { Expression, hasRole, isSet, ObjectValue, partsOf, type Value } from '../../../terms/value.ts';
import type { Rule } from '../rule.ts';
import type { Compound } from '../text/source.ts';
import { nameOf } from '../text/words.ts';

/** The settings of a faculty name a reading that nothing supplies. */
export const facultyReadingAbsent: Rule = {
  code: 'faculty-reading-absent',
  severity: 'warning',
  *check({ program, survey, flow, source }) {
    const reported = new Set<Compound>();
    for (const { object, definition } of survey.placements) {
      if (!(object instanceof Expression)) continue;
      for (const { as, payload } of trafficOf(object, 'reads', program.classes)) {
        const [thing, attribute] = as === 'fact' && hasRole(payload, 'mk.val') ? payload.members : [];
        if (!(thing instanceof ObjectValue && attribute instanceof ObjectValue)) continue;
        const anyValue = flow.shape('fact', flow.shape('mk.val', thing, attribute));
        if (flow.supplies.some(anyValue, ({ isPredicted }) => isPredicted !== true)) continue;
        const mention = mentionIn(object.members[1], thing, attribute);
        if (mention === undefined || reported.has(mention)) continue;
        reported.add(mention);
        const place = `${thing.label}.${attribute.label}`;
        const advice = program.world ? ' Correct the names, or have the world sense it.' : '';
        yield {
          at: source.of(definition, mention),
          message: `Nothing reports ${place}, so ${nameOf(object)} never gets this reading.${advice}`,
        };
      }
    }
  },
};

/** The first set or marker in the settings that starts with the two. */
function mentionIn(value: Value | undefined, thing: Value, attribute: Value): Compound | undefined {
  if (value instanceof ObjectValue || !(isSet(value) || value instanceof Expression)) return undefined;
  const parts = partsOf(value);
  if (parts[0] === thing && parts[1] === attribute) return value;
  return parts.map((part) => mentionIn(part, thing, attribute)).find(Boolean);
}
