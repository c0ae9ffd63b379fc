import { Duration } from '../../terms/time.ts';
import { Expression, hasRole, membersOf, ObjectValue, Wildcard } from '../../terms/value.ts';
import { readArgument, type Argument } from './argument.ts';
import type { Descriptor } from './descriptor.ts';
import { DURATION, inMember, listOf, misfit, oneOf, TEXT, tuple, whole, type Kind } from './kinds.ts';

export interface Lever {
  readonly command: Expression;
  readonly args: readonly Argument[];
}

export interface CuriositySettings {
  readonly commands: readonly Lever[];
  readonly strategy: 'curious' | 'random';
  readonly from: Duration;
  readonly until: Duration;
  readonly wait: number;
  readonly confirmations: number;
  readonly patience: number;
  readonly recheck: Duration;
  readonly yield: Duration;
}

/** Each circumstance by its command and name, with its tries, streak, surprises and effects; then the restless readings. */
export type CuriosityState = readonly [
  circumstances: readonly (readonly [string, string, number, number, number, number])[],
  restless: readonly string[],
];

const LEVER: Kind<Lever> = {
  expected: 'a command such as (cmd move [hand [-5 "to" 5]] 1)',
  read(command) {
    if (!hasRole(command, 'cmd')) return misfit(this.expected, command);
    const read = (): Argument[] =>
      membersOf(command.members[1]).map((arg, at) => inMember(at, () => readArgument(arg)));
    return { command, args: command instanceof ObjectValue ? read() : inMember(1, read) };
  },
};

const LEVERS: Kind<readonly Lever[]> = {
  expected: listOf(LEVER).expected,
  read: (value) => (membersOf(value).length > 0 ? listOf(LEVER).read(value) : misfit('a set of commands', value)),
};

function outlineOf({ command: { cls, members }, args }: Lever): Expression {
  const fixed = args.map((arg) => ('choices' in arg && arg.choices.length === 1 ? arg.choices[0]! : Wildcard.ONE));
  return new Expression(cls, [members[0] ?? null, fixed, 1]);
}

const NEVER = new Duration(0);

export const CURIOSITY: Descriptor<CuriositySettings, CuriosityState> = {
  name: 'curiosity',
  summary: 'Tries the commands whose effects are least known, and goes quiet as predictions become reliable.',
  settings: {
    commands: {
      kind: LEVERS,
      note: 'What it may try. An argument is a value, a set of choices, [FROM "to" TO] or [FROM "to" TO "by" STEP].',
    },
    strategy: {
      kind: oneOf('curious', 'random'),
      fallback: 'curious',
      note: 'With "random" it draws a command and then its arguments by lot, and never goes quiet.',
    },
    from: { kind: DURATION, fallback: new Duration(0), note: 'It tries nothing before this time of the run.' },
    until: { kind: DURATION, fallback: NEVER, note: 'It tries nothing from this time of the run on. 0s is never.' },
    wait: { kind: whole(1, 100), fallback: 1, note: 'How many frames a command gets to show its effect.' },
    confirmations: {
      kind: whole(1, 100),
      fallback: 2,
      note: 'How many times running an effect must be predicted before it counts as known.',
    },
    patience: {
      kind: whole(1, 1000),
      fallback: 6,
      note: 'After this many surprises in one circumstance, it takes the effect for one that cannot be learned.',
    },
    recheck: {
      kind: DURATION,
      fallback: NEVER,
      note: 'While quiet, it tries one command this often, to notice a change that shows in no reading. 0s is never.',
    },
    yield: {
      kind: DURATION,
      fallback: new Duration(500_000),
      note: 'How long it holds back after another part of the agent has asked for a command.',
    },
  },
  state: tuple(listOf(tuple(TEXT, TEXT, whole(0), whole(0), whole(0), whole(0))), listOf(TEXT)),
  reads: () => [
    { as: 'fact', payload: 'mk.val' },
    { as: 'fact', payload: 'cmd' },
    { as: 'prediction', payload: 'mk.val' },
    { as: 'goal', payload: 'cmd' },
    { as: 'goal', payload: 'ent' },
  ],
  produces: ({ commands }) => commands.map((lever) => ({ as: 'goal', payload: outlineOf(lever) })),
};
