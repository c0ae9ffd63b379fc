/** States and models before they are objects. */
import type { GuardOperator, ObjectStore } from '../executive/object-store.ts';
import { Duration } from '../terms/time.ts';
import { Expression, Labelled, membersOf, type Value, type Variable } from '../terms/value.ts';
import type { Timings } from './abstraction.ts';

export interface GuardPair {
  readonly forward: readonly Value[];
  readonly backward: readonly Value[];
}

export interface Draft extends GuardPair {
  readonly role: 'cst' | 'mdl';
  readonly template: readonly Value[];
  readonly patterns: readonly Value[];
}

export const NO_GUARDS: GuardPair = { forward: [], backward: [] };

export function draftModel(template: readonly Value[], left: Value, right: Value, ...guards: GuardPair[]): Draft {
  const [forward, backward] = [guards.flatMap((pair) => pair.forward), guards.flatMap((pair) => pair.backward)];
  return { role: 'mdl', template, patterns: [left, right], forward, backward };
}

export function draftOf({ cls, members }: Expression): Draft {
  const [template = [], patterns = [], forward = [], backward = []] = members.map(membersOf);
  return { role: cls.role === 'cst' ? 'cst' : 'mdl', template, patterns, forward, backward };
}

export type Arithmetic = 'add' | 'sub' | 'mul' | 'div';

/** Writes the expressions of guards. */
export class GuardWriter {
  constructor(private readonly objects: ObjectStore) {}

  apply(operator: GuardOperator, ...operands: Value[]): Expression {
    return new Expression(this.objects.classNamed(operator), operands);
  }

  /** a·x + b */
  line(x: Value, a: Value, b: Value): Value {
    return this.unlessNeutral('add', this.unlessNeutral('mul', x, a), b);
  }

  /** (y − b) ÷ a */
  inverseLine(y: Value, a: Value, b: Value): Value {
    return this.unlessNeutral('div', this.unlessNeutral('sub', y, b), a);
  }

  assign(variable: Variable, value: Value): Labelled {
    const isOperation = value instanceof Expression && value.cls.kind === 'operator';
    return new Labelled(variable, isOperation ? value : this.apply('id', value));
  }

  /** `later` is `earlier` moved by a delay at each end. */
  delay(earlier: Timings, later: Timings, afterUs: number, beforeUs: number): GuardPair {
    return {
      forward: this.shift(later, earlier, afterUs, beforeUs),
      backward: this.shift(earlier, later, -afterUs, -beforeUs),
    };
  }

  shift(to: Timings, from: Timings, afterUs: number, beforeUs: number): Value[] {
    const moved = (time: Variable, us: number): Value =>
      this.apply(us < 0 ? 'sub' : 'add', time, new Duration(Math.abs(us)));
    return [this.assign(to[0], moved(from[0], afterUs)), this.assign(to[1], moved(from[1], beforeUs))];
  }

  private unlessNeutral(operator: Arithmetic, left: Value, right: Value): Value {
    const neutral = operator === 'add' || operator === 'sub' ? 0 : 1;
    return right === neutral ? left : this.apply(operator, left, right);
  }
}
