import type { ObjectValue } from '../../../terms/value.ts';
import type { Fix } from '../../edits.ts';
import { ViewMember, type Placement } from '../study/survey.ts';
import { fix, replace } from './editing.ts';
import type { Source, Written } from './source.ts';

export function hostIn(source: Source, { definition, view }: Placement): Written {
  return source.member(definition, view, ViewMember.HOST);
}

/** A label can be used only below its definition. */
export function moveView(source: Source, placement: Placement, group: ObjectValue | undefined): Fix | undefined {
  if (group === undefined || group.id > placement.definition.object.id) return undefined;
  return fix(`Move the view to ${group.label}`, [replace(hostIn(source, placement), group.label)]);
}
