/**
 * Means-ends analysis. A transform goal that is not met retrieves an operator that lessens the difference. What that
 * operator needs becomes transform goals in turn. It acts as it goes, and plans no further than the next operator.
 */

/** Work over several frames. It yields to wait for the next, and ends with whether it succeeded. */
export type Task = Generator<void, boolean, void>;

export interface Goal {
  readonly says: string;
  isMet(): boolean;
  /** Nothing if it knows no way. */
  means(): Operator | undefined;
}

export interface Operator {
  readonly says: string;
  readonly needs: readonly Goal[];
  apply(): Task;
}

const MOST_OPERATORS = 40;

export class Solver {
  /** The goals and operators that are under way, the outermost first. */
  readonly stack: string[] = [];

  *transform(goal: Goal): Task {
    this.stack.push(goal.says);
    try {
      for (let applied = 0; !goal.isMet(); applied++) {
        const operator = applied < MOST_OPERATORS ? goal.means() : undefined;
        if (operator === undefined || !(yield* this.apply(operator))) return false;
      }
      return true;
    } finally {
      this.stack.pop();
    }
  }

  *apply(operator: Operator): Task {
    this.stack.push(operator.says);
    try {
      for (const need of operator.needs) if (!(yield* this.transform(need))) return false;
      return yield* operator.apply();
    } finally {
      this.stack.pop();
    }
  }
}

/** The progress constraint: an operator is repeated only while its difference keeps shrinking. */
export class Progress {
  private least = Infinity;
  private idle = 0;

  /** `patience` is in frames. */
  constructor(private readonly patience: number) {}

  holds(difference: number): boolean {
    this.idle = difference < this.least - 0.002 ? 0 : this.idle + 1;
    this.least = Math.min(this.least, difference);
    return this.idle < this.patience;
  }
}
