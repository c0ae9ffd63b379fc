/** A place in a command or reading that a setting leaves open: a value, a set of choices, or a range. */
import { Expression, isSet, type Value } from '../../terms/value.ts';
import { inMember, misfit } from './kinds.ts';

/** What an argument can be. A range whose `step` is 0 has all numbers between its ends. */
export type Argument =
  { readonly choices: readonly Value[] } | { readonly from: number; readonly to: number; readonly step: number };

const isNumber = (value: Value | undefined): value is number => typeof value === 'number' && Number.isFinite(value);

function readRange(range: readonly Value[]): Argument {
  const [from, , to, by = 'by', step = 0] = range;
  const isWhole = range.length === 3 || (range.length === 5 && by === 'by' && step !== 0);
  return isWhole && isNumber(from) && isNumber(to) && isNumber(step) && from < to && step >= 0 && step <= to - from
    ? { from, to, step }
    : misfit('a rising range, as in [0 "to" 1] or [-5 "to" 5 "by" 1]', range);
}

/** Nothing evaluates a definition, so an operator would be sent as it stands. */
function readChoice(value: Value): Value {
  const isCode = value instanceof Expression && value.cls.kind === 'operator';
  return isCode ? misfit('a value that is written out', value) : value;
}

export function readArgument(value: Value): Argument {
  if (!isSet(value)) return { choices: [readChoice(value)] };
  if (value[1] === 'to' && isNumber(value[0])) return readRange(value);
  if (value.length === 0) return misfit('at least one choice', value);
  return { choices: value.map((choice, at) => inMember(at, () => readChoice(choice))) };
}
