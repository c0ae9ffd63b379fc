/** A reading or a command, with the values that it can have. Each of those is a symbol of the paper. */
import { FACULTY_LIMITS } from '../../../settings/faculty-limits.ts';
import { printValue } from '../../../terms/print.ts';
import { Expression, hasRole, isSet, membersOf, ObjectValue, Wildcard, type Value } from '../../../terms/value.ts';
import { readArgument, type Argument } from '../argument.ts';
import { inMember, kind, misfit, tuple, type Kind } from '../kinds.ts';

export interface Channel {
  /** A reading's thing and attribute, or a command's name. */
  readonly name: string;
  readonly isCommand: boolean;
  /** A reading's value, or a command's arguments. */
  readonly args: readonly Argument[];
  readonly written: Expression;
}

const MOST_SYMBOLS = FACULTY_LIMITS.channelSymbols;

export function nameOf(...parts: readonly Value[]): string {
  return parts.map((part) => printValue(part, { brief: true })).join(' ');
}

export function payloadOf({ isCommand, written: { cls, members } }: Channel, args: readonly Value[]): Expression {
  return new Expression(cls, isCommand ? [members[0] ?? null, args, 1] : [...members.slice(0, 2), ...args, 1]);
}

/** A reading's value is always open, since one that is not among the choices still ends the one before. */
export function patternOf(channel: Channel): Expression {
  const fixed = (arg: Argument): Value =>
    channel.isCommand && 'choices' in arg && arg.choices.length === 1 ? arg.choices[0]! : Wildcard.ONE;
  return payloadOf(channel, channel.args.map(fixed));
}

/** One for each combination of choices, or two for each of its ranges. */
export function lineCountOf({ args }: Channel): number {
  const ranges = args.filter((arg) => !('choices' in arg)).length;
  return args.reduce((count, arg) => count * ('choices' in arg ? arg.choices.length : 1), Math.max(1, 2 * ranges));
}

function readChannel(written: Expression): Channel {
  const [first = null, second = null, value = null] = written.members;
  const within = <T>(at: number, read: () => T): T => (written instanceof ObjectValue ? read() : inMember(at, read));
  const isCommand = written.cls.role === 'cmd';
  const args = isCommand
    ? within(1, () => membersOf(second).map((arg, at) => inMember(at, () => readArgument(arg))))
    : [within(2, () => readArgument(value))];
  const channel = { name: isCommand ? nameOf(first) : nameOf(first, second), isCommand, args, written };
  return lineCountOf(channel) > MOST_SYMBOLS ? misfit(`at most ${MOST_SYMBOLS} combinations`, written) : channel;
}

export const OBSERVABLE: Kind<Channel> = {
  expected: 'a command, or a reading such as (mk.val door state [open shut] 1)',
  read(value) {
    return hasRole(value, 'mk.val') || hasRole(value, 'cmd') ? readChannel(value) : misfit(this.expected, value);
  },
};

export const ACTION: Kind<Channel> = {
  expected: 'a command such as (cmd go [robot [pen pasture]] 1)',
  read(value) {
    return hasRole(value, 'cmd') ? readChannel(value) : misfit(this.expected, value);
  },
};

const LABEL = kind('a label', (value) => value instanceof ObjectValue);
const ENTITY = kind(
  'the label of a drive',
  (value): value is ObjectValue => value instanceof ObjectValue && hasRole(value, 'ent'),
);
const VALUE = kind('a value', (value): value is Value => value !== undefined);

export const DRIVE: Kind<readonly [drive: ObjectValue, reading: readonly [Value, Value, Value]]> = {
  expected: 'a drive and the reading that meets it, as in [airing [door state open]]',
  read(value) {
    return membersOf(value).length === 2
      ? tuple(ENTITY, tuple(LABEL, LABEL, VALUE)).read(value)
      : misfit(this.expected, value);
  },
};

/** A thing and an attribute. */
export const PLACE: Kind<readonly Value[]> = {
  expected: 'a thing and an attribute, as in [door state]',
  read(value) {
    const fits = isSet(value) && value.length === 2 && value.every((part) => part instanceof ObjectValue);
    return fits ? value : misfit(this.expected, value);
  },
};
