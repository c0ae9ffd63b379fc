/** The goals that a Masterplan raises itself. */
import { Expression, hasRole } from '../../../terms/value.ts';
import type { Placement, Survey } from './survey.ts';

export interface Goal {
  readonly placement: Placement;
  /** The fact that is wanted. */
  readonly target: Expression;
  /** The entity that the target is about, which makes the goal a drive. */
  readonly drive: Expression | undefined;
}

export function goalsOf(survey: Survey): Goal[] {
  const goals: Goal[] = [];
  for (const placement of survey.placements) {
    const goal = hasRole(placement.object, 'fact') ? survey.resolve(placement.object.members[0]) : null;
    const target = hasRole(goal, 'goal') ? survey.resolve(goal.members[0]) : null;
    if (!(target instanceof Expression && target.cls.isFact)) continue;
    const payload = survey.resolve(target.members[0]);
    // A goal that a program only passes on is a pattern, whose members are left open.
    const isPassedOn = placement.injector?.inputs.some(
      ({ members }) => survey.resolve(members[0]) === placement.object,
    );
    if (isPassedOn !== true) goals.push({ placement, target, drive: hasRole(payload, 'ent') ? payload : undefined });
  }
  return goals;
}
