/** A world hears only the commands that a program hands to it. The library has one for Masterplans that have none. */
import {
  Expression,
  hasRole,
  isProgram,
  membersOf,
  ObjectValue,
  partsOf,
  unlabelled,
  type Value,
} from '../../terms/value.ts';
import type { Definition } from '../program.ts';

/** Whether a program answers goals by giving a command. */
export function hasEjector(definitions: readonly Definition[]): boolean {
  return definitions.some(({ object }) => {
    if (!isProgram(object)) return false;
    const [, inputs = null, , productions] = object.members;
    return membersOf(productions).some((each) => hasRole(unlabelled(each), 'cmd')) && mentionsGoal(inputs);
  });
}

function mentionsGoal(written: Value): boolean {
  const value = unlabelled(written);
  if (value instanceof ObjectValue) return false;
  return (value instanceof Expression && value.cls.role === 'goal') || partsOf(value).some(mentionsGoal);
}
