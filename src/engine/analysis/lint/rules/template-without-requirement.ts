import { payloadOf } from '../../../reasoning/fact-pattern.ts';
import { instantiated } from '../../../reasoning/schema.ts';
import { hasRole, membersOf } from '../../../terms/value.ts';
import type { Rule } from '../rule.ts';
import { listed, nameOf } from '../text/words.ts';

/** Only a requirement fills a model's template. */
export const templateWithoutRequirement: Rule = {
  code: 'template-without-requirement',
  severity: 'warning',
  *check({ models, survey, source }) {
    const required = new Set(survey.schemas.map(({ code }) => instantiated(payloadOf(membersOf(code.members[1])[1]))));
    for (const { definition, object, template, right } of models) {
      // A goal on the instance of a top-level model fills its template.
      if (template.length === 0 || required.has(object) || hasRole(right.payload, 'ent')) continue;
      yield {
        at: source.member(definition, object, 0),
        message: `No requirement gives ${listed(template)} a value, so ${nameOf(object)} is deleted at its first input.`,
      };
    }
  },
};
