import type { Expression } from '../terms/value.ts';

/** Gives an object its detail number when it is first named, so that a trace agrees with the dump written after it. */
export class DetailNumbers {
  private readonly given = new WeakMap<Expression, number>();
  count = 0;

  of(object: Expression): number {
    const number = this.given.get(object) ?? this.count++;
    this.given.set(object, number);
    return number;
  }

  known(object: Expression): number | undefined {
    return this.given.get(object);
  }
}
