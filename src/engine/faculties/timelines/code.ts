/** Turns a reading or a command into weights on lines, and back. */
import { sum } from 'es-toolkit';
import type { Argument } from '../../language/faculties/argument.ts';
import { lineCountOf, nameOf, patternOf, payloadOf, type Channel } from '../../language/faculties/timelines/channel.ts';
import { keyOf, valuesMatch, type Tolerance } from '../../terms/matching.ts';
import { membersOf, partsOf, type Expression, type Value } from '../../terms/value.ts';

type Range = Exclude<Argument, { choices: unknown }>;

export interface Guess {
  readonly code: Code;
  readonly payload: Expression;
  /** About 1 if it is sure. */
  readonly weight: number;
}

/**
 * A combination of choices has a line, which is 1 while it holds. With ranges it has two for each, which share that 1
 * by where the number lies between the ends. So a number at the low end differs from none at all.
 */
export class Code {
  readonly key: string;
  readonly width: number;
  readonly hasRange: boolean;
  /** Each combination's arguments, with nil for a range. */
  private readonly symbols: readonly (readonly Value[])[];
  private readonly ranges: readonly (readonly [at: number, range: Range])[];
  private readonly linesPerSymbol: number;

  /** Its lines start at `start` in a timeframe. */
  constructor(
    readonly channel: Channel,
    readonly start: number,
    private readonly tolerance: Tolerance,
  ) {
    const { args } = channel;
    this.key = keyOf(patternOf(channel));
    this.width = lineCountOf(channel);
    this.ranges = args.flatMap((arg, at) => ('choices' in arg ? [] : [[at, arg] as const]));
    this.hasRange = this.ranges.length > 0;
    this.symbols = args.reduce<Value[][]>(
      (rows, arg) => rows.flatMap((row) => ('choices' in arg ? arg.choices : [null]).map((each) => [...row, each])),
      [[]],
    );
    this.linesPerSymbol = this.width / this.symbols.length;
  }

  get lines(): number[] {
    return Array.from({ length: this.width }, (_, at) => this.start + at);
  }

  get lineNames(): string[] {
    const { name, args } = this.channel;
    return this.symbols.flatMap((symbol) => {
      const words = [name, ...symbol.filter((_, at) => 'choices' in args[at]!).map((each) => nameOf(each))].join(' ');
      return this.hasRange ? this.ranges.flatMap(([, { from, to }]) => [`${words} ${from}`, `${words} ${to}`]) : words;
    });
  }

  /** The lines of a payload, with their weights. None if it is not among the choices. */
  encode(payload: Value): (readonly [line: number, weight: number])[] {
    const { args, isCommand } = this.channel;
    const given = isCommand ? membersOf(partsOf(payload)[1]) : [partsOf(payload)[2] ?? null];
    const fits = (choice: Value, at: number): boolean =>
      'choices' in args[at]! ? valuesMatch(choice, given[at] ?? null, this.tolerance) : Number.isFinite(given[at]);
    const symbol = this.symbols.findIndex((each) => each.every(fits));
    if (symbol < 0) return [];
    const first = this.start + symbol * this.linesPerSymbol;
    if (!this.hasRange) return [[first, 1]];
    return this.ranges.flatMap(([at, { from, to }], nth) => {
      const share = toUnit((Number(given[at]) - from) / (to - from));
      return [[first + 2 * nth, 1 - share] as const, [first + 2 * nth + 1, share] as const];
    });
  }

  /** Each combination, as a timeframe has it. */
  decode(timeframe: Float64Array): Guess[] {
    const { linesPerSymbol, ranges } = this;
    return this.symbols.map((symbol, nth) => {
      const first = this.start + nth * linesPerSymbol;
      const weights = [...timeframe.subarray(first, first + linesPerSymbol)];
      const args = [...symbol];
      for (const [pair, [at, range]] of ranges.entries()) args[at] = numberOf(range, weights.slice(2 * pair));
      return { code: this, payload: payloadOf(this.channel, args), weight: sum(weights) / Math.max(1, ranges.length) };
    });
  }
}

/** The heaviest, unless it is likelier that none holds. */
export function likeliest(guesses: readonly Guess[]): Guess | undefined {
  const none = 1 - guesses.reduce((total, { weight }) => total + weight, 0);
  return guesses.reduce<Guess | undefined>(
    (best, each) => (each.weight > (best?.weight ?? none) ? each : best),
    undefined,
  );
}

export function toUnit(number: number): number {
  return Math.max(0, Math.min(1, number));
}

function numberOf({ from, to, step }: Range, [low = 0, high = 0]: readonly number[]): number {
  const offset = toUnit(high / (low + high) || 0) * (to - from);
  const steps = Math.min(Math.round(offset / step), Math.floor((to - from) / step + 1e-9));
  return Number((from + (step === 0 ? offset : steps * step)).toPrecision(12));
}
