/** Guards that move a time by a fixed amount, such as `T2:(+ T0 100ms)`. */
import { Duration } from '../../../terms/time.ts';
import { Expression, Variable, type Labelled, type Value } from '../../../terms/value.ts';
import { assignmentsIn } from './models.ts';

export interface Shift {
  readonly guard: Labelled;
  readonly from: Variable;
  readonly us: number;
}

export function shiftOf(guard: Labelled): Shift | undefined {
  const { value } = guard;
  if (!(value instanceof Expression) || (value.cls.name !== 'add' && value.cls.name !== 'sub')) return undefined;
  const isSum = value.cls.name === 'add';
  const [from, by] = isSum && value.members[0] instanceof Duration ? value.members.toReversed() : value.members;
  return from instanceof Variable && by instanceof Duration ? { guard, from, us: isSum ? by.us : -by.us } : undefined;
}

/** The shift that gives the variable its final value. */
export function shiftTo(variable: Value | undefined, guards: readonly Value[]): Shift | undefined {
  const guard = assignmentsIn(guards).findLast((each) => each.variable === variable);
  return guard && shiftOf(guard);
}
