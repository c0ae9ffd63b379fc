/** A hash join: finds the partial matches that agree with an input on the variables that they share with it. */
import type { Bindings } from '../../terms/evaluate.ts';
import { printValue } from '../../terms/print.ts';
import { Expression, isSet, ObjectValue, type Value, type Variable } from '../../terms/value.ts';
import type { Pattern } from './pattern.ts';
import type { ProgramScope } from './scope.ts';

interface Joinable {
  readonly values: Bindings;
  readonly open: readonly Pattern[];
}

/** The matches that wait for one pattern and have values for the same ones of its variables, by those values. */
interface Table<T> {
  readonly variables: readonly Variable[];
  readonly rows: Map<string, T[]>;
}

export class JoinIndex<T extends Joinable> {
  private readonly tables = new Map<Pattern, Map<string, Table<T>>>();

  constructor(patterns: readonly Pattern[], matches: readonly T[]) {
    for (const pattern of patterns) this.tables.set(pattern, new Map());
    for (const match of matches) this.add(match);
  }

  add(match: T): void {
    for (const pattern of match.open) {
      const { variables, rows } = this.tableFor(pattern, match.values);
      const key = keyOf(variables, match.values);
      const row = rows.get(key);
      if (row) row.push(match);
      else rows.set(key, [match]);
    }
  }

  /** It may give too many, but never too few. `emptyScope` has the program's arguments and no other values. */
  find(input: Value, emptyScope: () => ProgramScope): T[] {
    const found = new Set<T>();
    for (const [pattern, tables] of this.tables) {
      const scope = emptyScope();
      if (!pattern.negated && !pattern.skeleton(input, scope)) continue;
      for (const { variables, rows } of tables.values()) {
        for (const match of rows.get(keyOf(variables, scope.values)) ?? []) found.add(match);
      }
    }
    return [...found];
  }

  private tableFor(pattern: Pattern, values: Bindings): Table<T> {
    const variables = pattern.binds.filter(({ index }) => isKey(values[index]));
    const name = variables.map(({ index }) => index).join();
    const tables = this.tables.get(pattern);
    const table = tables?.get(name) ?? { variables, rows: new Map() };
    tables?.set(name, table);
    return table;
  }
}

/** What is written in place may also equal a reference, so it cannot be looked up. */
export function isKey(value: Value | undefined): value is Value {
  return value instanceof ObjectValue || !(value === undefined || value instanceof Expression || isSet(value));
}

function keyOf(variables: readonly Variable[], values: Bindings): string {
  return variables.map(({ index }) => keyPart(values[index])).join();
}

function keyPart(value: Value | undefined): string {
  if (value instanceof ObjectValue) return `#${value.id}`;
  return isKey(value) ? printValue(value) : '';
}
