/** Gives each periodic reading, each command and each of its numbers a column, and each symbol a code. */
import { LAW_LIMITS } from '../../settings/law-limits.ts';
import { subjectOf } from '../../terms/evidence.ts';
import { keyOf } from '../../terms/matching.ts';
import { Expression, hasRole, membersOf, ObjectValue, Wildcard, type Value } from '../../terms/value.ts';
import { attributeOf, readingOf } from '../values.ts';
import { column, plus, type Sum } from './cases.ts';
import type { Measure } from './rules.ts';

export type Column =
  /** `payload` is the first that was seen. */
  | { readonly kind: 'number' | 'symbol' | 'command'; readonly payload: Expression }
  | { readonly kind: 'amount'; readonly command: number; readonly position: number };

export class Columns {
  readonly all: Column[] = [];
  private readonly indices = new Map<string, number>();
  private readonly symbols: Value[] = [];

  /**
   * Enters a reading or a command in a row.
   * @returns its column, unless it is of a kind that has none or there is no room
   */
  enter(payload: Value, row: number[]): number | undefined {
    if (hasRole(payload, 'cmd')) return this.enterCommand(payload, row);
    const code = this.codeOf(readingOf(payload));
    if (code === undefined || !hasRole(payload, 'mk.val')) return undefined;
    const kind = typeof readingOf(payload) === 'number' ? 'number' : 'symbol';
    const index = this.indexFor(`${kind} ${keyOf(subjectOf(payload))}`, { kind, payload });
    if (index !== undefined) row[index] = code;
    return index;
  }

  /** The column of a reading whose value is a symbol. */
  symbolic(payload: Value): number | undefined {
    return this.indices.get(`symbol ${keyOf(subjectOf(payload))}`);
  }

  /** A number is its own code. Vectors, texts and the like have none. */
  codeOf(value: Value | undefined): number | undefined {
    if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
    if (!(value instanceof ObjectValue || typeof value === 'boolean' || value === null)) return undefined;
    if (!this.symbols.includes(value) && this.symbols.length < LAW_LIMITS.symbols) this.symbols.push(value);
    return this.symbols.includes(value) ? this.symbols.indexOf(value) : undefined;
  }

  symbolOf(code: number): Value {
    return this.symbols[code] ?? null;
  }

  /** The command that a column is, or is a number of. */
  commandOf(index: number): number | undefined {
    const each = this.all[index];
    return each?.kind === 'amount' ? each.command : each?.kind === 'command' ? index : undefined;
  }

  /** Readings come before commands, so that what happens anyway is not put down to the agent. */
  measures(): Measure[] {
    const of = (kind: Column['kind'], as: Measure['kind']): Measure[] =>
      this.all.flatMap((each, index) => (each.kind === kind ? { kind: as, sum: column(index) } : []));
    return [
      ...of('symbol', 'symbol'),
      ...of('number', 'number'),
      ...of('command', 'symbol'),
      ...of('amount', 'number'),
    ];
  }

  /** Between the numbers that two things have for one attribute. */
  differences(): Sum[] {
    const attributes = this.all.map((each) => (each.kind === 'number' ? attributeOf(each.payload) : undefined));
    return attributes.flatMap((attribute, i) =>
      attributes.flatMap((other, j) =>
        i < j && attribute !== undefined && attribute === other ? plus(column(i), column(j), -1) : [],
      ),
    );
  }

  /** Commands that differ only in their numbers share a column. */
  private enterCommand(payload: Expression, row: number[]): number | undefined {
    const args = membersOf(payload.members[1]);
    const key = keyOf([
      payload.members[0] ?? null,
      ...args.map((arg) => (typeof arg === 'number' ? Wildcard.ONE : arg)),
    ]);
    const room = 1 + args.filter((arg) => typeof arg === 'number').length;
    const command = this.indexFor(key, { kind: 'command', payload }, room);
    if (command === undefined) return undefined;
    row[command] = 1;
    for (const [position, arg] of args.entries()) {
      if (typeof arg !== 'number') continue;
      const index = this.indexFor(`${key} ${position}`, { kind: 'amount', command, position });
      if (index !== undefined) row[index] = arg;
    }
    return command;
  }

  private indexFor(key: string, fresh: Column, room: number = 1): number | undefined {
    if (!this.indices.has(key) && this.all.length + room <= LAW_LIMITS.columns)
      this.indices.set(key, this.all.push(fresh) - 1);
    return this.indices.get(key);
  }
}
