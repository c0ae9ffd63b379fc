import type { Definition } from '../../../language/program.ts';
import { clamp } from '../../../terms/control.ts';
import { Expression, ObjectValue, partsOf, type Value } from '../../../terms/value.ts';
import type { Report, Rule } from '../rule.ts';
import { isJumbled, ViewMember } from '../study/survey.ts';
import { fix, reorder, replace } from '../text/editing.ts';
import type { Source } from '../text/source.ts';
import { shown } from '../text/words.ts';

const OF_VIEWS = [
  [ViewMember.SALIENCY, 'saliency'],
  [ViewMember.ACTIVATION, 'activation'],
  [ViewMember.VISIBILITY, 'visibility'],
] as const;

const OF_OBJECTS: ReadonlyMap<string, string> = new Map([
  ['cfd', 'confidence'],
  ['sr', 'success rate'],
  ['sln_thr', 'saliency threshold'],
  ['act_thr', 'activation threshold'],
  ['vis_thr', 'visibility threshold'],
]);

/** Saliencies, activations, visibilities, their thresholds, confidences and success rates lie from 0 to 1. */
export const controlOutOfRange: Rule = {
  code: 'control-out-of-range',
  severity: 'warning',
  *check(study) {
    const { survey, source } = study;
    for (const placement of survey.placements) {
      const { definition, object, view } = placement;
      for (const [index, what] of OF_VIEWS) {
        if (isOutOfRange(view[index]) && !isJumbled(placement)) yield reportOn(source, definition, view, index, what);
      }
      if (
        !(object instanceof Expression) ||
        !(object.cls.isFact || object.cls.role === 'grp' || object.cls.role === 'mdl')
      )
        continue;
      for (const [index, member] of object.members.entries()) {
        const what = isOutOfRange(member) ? OF_OBJECTS.get(object.cls.memberNames[index] ?? '') : undefined;
        if (what)
          yield reportOn(
            source,
            object instanceof ObjectValue ? study.definitionOf(object) : definition,
            object,
            index,
            what,
          );
      }
    }
  },
};

function isOutOfRange(value: Value | undefined): boolean {
  return typeof value === 'number' && (value < 0 || value > 1);
}

function reportOn(
  source: Source,
  definition: Definition,
  parent: Expression | readonly Value[],
  index: number,
  what: string,
): Report {
  const at = source.member(definition, parent, index);
  const [value, next] = partsOf(parent).slice(index);
  const nearest = shown(clamp(Number(value), 0, 1));
  const isSwapped = what === 'saliency' && value === Infinity && typeof next === 'number' && !isOutOfRange(next);
  const swap = isSwapped ? reorder([at, source.member(definition, parent, index + 1)], [1, 0]) : [];
  return {
    at,
    message: `The ${what} ${shown(value)} is outside the range from 0 to 1, which is all that the executive tells apart.`,
    fixes: [fix('Swap saliency and resilience', swap), fix(`Change to ${nearest}`, [replace(at, nearest)])],
  };
}
