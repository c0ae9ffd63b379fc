/** The commands that a lever allows: one by lot, or a spread of them to choose from. */
import { range, uniqBy } from 'es-toolkit';
import type { Argument } from '../../language/faculties/argument.ts';
import type { Lever } from '../../language/faculties/curiosity.ts';
import { FACULTY_LIMITS } from '../../settings/faculty-limits.ts';
import { keyOf } from '../../terms/matching.ts';
import { printNumber } from '../../terms/print.ts';
import { Expression, type Value } from '../../terms/value.ts';
import { isVector } from '../../terms/vectors.ts';
import { say } from '../say.ts';
import type { Scene } from './scene.ts';
import { pick } from '../pick.ts';

export interface Option {
  readonly lever: Lever;
  readonly args: readonly Value[];
}

type Range = Exclude<Argument, { choices: unknown }>;

/** A model holds for all numbers, so an argument's are tried in this many stretches, not one by one. */
const STRETCHES = 6;
/** Of one lever, in one frame. */
const MOST_OPTIONS = FACULTY_LIMITS.options;

export function commandOf({ lever: { command }, args }: Option): Expression {
  return new Expression(command.cls, [command.members[0] ?? null, args, 1]);
}

export function isQuantity(value: Value | undefined): boolean {
  return typeof value === 'number' || isVector(value);
}

export function drawOption(lever: Lever, random: () => number): Option {
  return { lever, args: lever.args.map((arg) => valueAt(arg, random())) };
}

/** Each choice and stretch of each argument, and the numbers that would make two readings the same. */
export function optionsOf(lever: Lever, scene: Scene, random: () => number): Option[] {
  const drawn = drawOption(lever, random).args;
  const columns = lever.args.map((arg) => ('choices' in arg ? arg.choices : spreadOf(arg, drawn, scene, random)));
  const count = columns.reduce((product, { length }) => product * length, 1);
  const rows = count <= MOST_OPTIONS ? allRows(columns) : someRows(columns, random);
  return rows.map((args) => ({ lever, args }));
}

/** Which of an argument's values, or stretches of values, this is. Nothing if there is no other. */
export function stretchOf(arg: Argument, value: Value): string | undefined {
  if ('choices' in arg) {
    const { choices } = arg;
    if (choices.length === 1) return undefined;
    const at = isQuantity(value) ? choices.findIndex((choice) => keyOf(choice) === keyOf(value)) : -1;
    const size = Math.ceil(choices.length / STRETCHES);
    return at < 0 || size === 1 ? say(value) : `like ${say(choices[at - (at % size)])}`;
  }
  if (typeof value !== 'number') return undefined;
  const width = (arg.to - arg.from) / STRETCHES;
  const at = Math.max(0, Math.min(STRETCHES - 1, Math.floor((value - arg.from) / width)));
  return `${printNumber(arg.from + at * width, 3)} to ${printNumber(arg.from + (at + 1) * width, 3)}`;
}

/** `share` is from 0 up to 1. */
function valueAt(arg: Argument, share: number): Value {
  if ('choices' in arg) return pick(arg.choices, () => share);
  const { from, to, step } = arg;
  const steps = Math.floor(tidy((to - from) / step)) + 1;
  return tidy(step === 0 ? from + share * (to - from) : from + step * Math.floor(share * steps));
}

function tidy(number: number): number {
  return Number(printNumber(number));
}

function allows({ from, to, step }: Range, number: number): boolean {
  return number >= from && number <= to && (step === 0 || Number.isInteger(tidy((number - from) / step)));
}

function spreadOf(arg: Range, args: readonly Value[], scene: Scene, random: () => number): Value[] {
  const spread = range(2 * STRETCHES).map((at) => valueAt(arg, (at + random()) / (2 * STRETCHES)));
  const meetings = args
    .flatMap((thing) => scene.about(thing))
    .flatMap((own) =>
      scene.peersOf(own).flatMap(({ value }) => {
        return typeof value === 'number' && typeof own.value === 'number' ? [value, tidy(value - own.value)] : [];
      }),
    );
  return uniqBy([...spread, ...meetings.filter((number) => allows(arg, number))], keyOf);
}

function allRows(columns: readonly (readonly Value[])[]): Value[][] {
  return columns.reduce<Value[][]>((rows, column) => rows.flatMap((row) => column.map((each) => [...row, each])), [[]]);
}

/** The columns take turns to go through their values from a place that is drawn, while the others are drawn. */
function someRows(columns: readonly (readonly Value[])[], random: () => number): Value[][] {
  const share = Math.ceil(MOST_OPTIONS / columns.filter(({ length }) => length > 1).length);
  return columns.flatMap((column, lead) => {
    const start = Math.floor(random() * column.length);
    return range(Math.min(share, column.length)).map((step) =>
      columns.map((other, at) => (at === lead ? column[(start + step) % column.length]! : pick(other, random))),
    );
  });
}
