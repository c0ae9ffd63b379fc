import { clamp } from '../terms/control.ts';
import type { Bindings } from '../terms/evaluate.ts';
import { numbersMatch, type Tolerance } from '../terms/matching.ts';
import { hasRole, isSet, membersOf, type Value, type Variable } from '../terms/value.ts';

/** The lowest and highest number, or the entities, that one variable has had. */
type Range = { lowest: number; highest: number } | Set<Value>;

/** The values for which a model has been right. Outside them it only predicts in silence, and a success widens them. */
export class Ranges {
  private constructor(private readonly ranges: ReadonlyMap<Variable, Range>) {}

  /** Just these values. Variables that hold neither a number nor an entity have no range. */
  static around(observed: readonly (readonly [Variable, Value])[]): Ranges {
    return Ranges.read(
      observed.map(([variable, value]) => [variable, typeof value === 'number' ? [value, value] : [value]]),
    );
  }

  /** The inverse of `write`. */
  static read(written: readonly (readonly [Variable, Value | undefined])[]): Ranges {
    const ranges = new Map<Variable, Range>();
    for (const [variable, range] of written) {
      const [lowest, highest] = membersOf(range);
      if (typeof lowest === 'number' && typeof highest === 'number') ranges.set(variable, { lowest, highest });
      else if (isSet(range) && hasRole(lowest, 'ent')) ranges.set(variable, new Set(range));
    }
    return new Ranges(ranges);
  }

  /** `[lowest highest]` or the set of entities; empty for a variable without a range. */
  write(variable: Variable): Value[] {
    const range = this.ranges.get(variable);
    return range === undefined ? [] : range instanceof Set ? [...range] : [range.lowest, range.highest];
  }

  contain(bindings: Bindings, tolerance: Tolerance): boolean {
    for (const [{ index }, range] of this.ranges) {
      const value = bindings[index];
      if (value === undefined) continue;
      if (range instanceof Set ? !range.has(value) : !isWithin(value, range.lowest, range.highest, tolerance))
        return false;
    }
    return true;
  }

  widen(bindings: Bindings): void {
    for (const [{ index }, range] of this.ranges) {
      const value = bindings[index];
      if (range instanceof Set) {
        if (value !== undefined) range.add(value);
      } else if (typeof value === 'number') {
        [range.lowest, range.highest] = [Math.min(range.lowest, value), Math.max(range.highest, value)];
      }
    }
  }
}

function isWithin(value: Value, lowest: number, highest: number, tolerance: Tolerance): boolean {
  return typeof value === 'number' && numbersMatch(value, clamp(value, lowest, highest), tolerance);
}
