import { Expression, isSet, ObjectValue, type Value } from '../../../terms/value.ts';
import type { Fix } from '../../edits.ts';
import type { Rule } from '../rule.ts';
import type { Study } from '../study/study.ts';
import type { Placement } from '../study/survey.ts';
import { fix, insertInto, linesAbove, movableText, replace } from '../text/editing.ts';
import type { Written } from '../text/source.ts';

/** OpenAERA reasons only from a fact whose payload is an object of its own. */
export const payloadWrittenInline: Rule = {
  code: 'payload-written-inline',
  severity: 'warning',
  *check(study) {
    const { survey, source, flow } = study;
    for (const placement of survey.placements) {
      const { object, injector } = placement;
      const payload = object instanceof Expression && object.cls.isFact ? object.members[0] : undefined;
      if (!(object instanceof Expression) || !isInlineMarker(payload) || survey.placementsOf(object)[0] !== placement)
        continue;
      if (injector !== undefined && !flow.routes.reachesModels(placement)) continue;
      if (injector?.inputs.some(({ members }) => survey.resolve(members[0]) === object) === true) continue;
      const isDefined = object instanceof ObjectValue;
      const at = source.of(isDefined ? study.definitionOf(object) : placement.definition, payload);
      yield {
        at,
        message: `This fact holds its ${payload.cls.name} inline, so OpenAERA plans nothing from it. Make that an object of its own.`,
        fixes: [isDefined ? defineAbove(study, object, payload, at) : buildFirst(study, placement, payload, at)],
      };
    }
  },
};

function isInlineMarker(payload: Value | undefined): payload is Expression {
  return payload instanceof Expression && !(payload instanceof ObjectValue) && payload.cls.isMarker;
}

function stemOf({ members }: Expression): string {
  const labels = members.slice(0, 2).flatMap((member) => (member instanceof ObjectValue ? (member.label ?? []) : []));
  return labels.join('_') || 'marker';
}

function defineAbove(study: Study, fact: ObjectValue, payload: Expression, at: Written): Fix | undefined {
  const text = movableText(at);
  if (text === undefined) return undefined;
  const label = study.names.after(stemOf(payload));
  const definition = study.source.definition(study.definitionOf(fact));
  return fix(`Define it as ${label}`, [linesAbove(definition, [`${label}:${text} |[]`]), replace(at, label)]);
}

function buildFirst(
  { source, names }: Study,
  { definition, injector }: Placement,
  payload: Expression,
  at: Written,
): Fix | undefined {
  const productions = injector?.code.members[3];
  const text = movableText(at);
  if (!isSet(productions) || text === undefined) return undefined;
  const set = source.of(definition, productions);
  const index = set.tree.children(set.node).findIndex((node) => set.tree.end(node) >= at.end);
  const label = names.after(stemOf(payload));
  return fix(`Build it first, as ${label}`, [
    insertInto(set, index, [`(inj [${label}:${text} []])`]),
    replace(at, label),
  ]);
}
