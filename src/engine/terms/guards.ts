/** The guards of a state or model. They run in written order. An assignment overwrites, and never compares. */
import { compileCode, type Bindings, type Evaluate, type Surroundings } from './evaluate.ts';
import { Labelled, partsOf, Path, type Variable, type Value } from './value.ts';
import { variablesOf } from './variables.ts';

interface Guard {
  /** The variable that it assigns, if it is no test. */
  readonly target: number | undefined;
  readonly operands: readonly number[];
  readonly evaluate: Evaluate;
}

/** A guard may read the members of an object, such as a limit kept in a marker. */
export function memberPaths(code: Value): Evaluate | undefined {
  if (!(code instanceof Path) || code.root === 'this') return undefined;
  const root = compileCode(code.root);
  return (scope) => {
    let value = root(scope);
    for (const step of code.steps) value = step.kind === 'member' ? partsOf(value)[step.index] : undefined;
    return value;
  };
}

function compileGuard(guard: Value): Guard {
  const code = guard instanceof Labelled ? guard.value : guard;
  return {
    target: guard instanceof Labelled ? guard.variable.index : undefined,
    operands: variablesOf(code).map(({ index }) => index),
    evaluate: compileCode(guard, memberPaths),
  };
}

export class Guards {
  private readonly guards: readonly Guard[];
  /** By variable: the last guard that assigns it. */
  private readonly assignments: (Guard | undefined)[] = [];
  private readonly template: readonly number[];

  constructor(guards: readonly Value[], template: readonly Variable[]) {
    this.guards = guards.map(compileGuard);
    for (const guard of this.guards) if (guard.target !== undefined) this.assignments[guard.target] = guard;
    this.template = template.map(({ index }) => index);
  }

  get isEmpty(): boolean {
    return this.guards.length === 0;
  }

  assigns(index: number): boolean {
    return this.assignments[index] !== undefined;
  }

  /** An assignment that lacks an operand is skipped if its variable has a value already, or is one of the template's. */
  run(values: Bindings, surroundings: Surroundings): boolean {
    const scope = { values, surroundings, failure: undefined };
    for (let i = 0; i < this.guards.length; i++) {
      const { target, operands, evaluate } = this.guards[i]!;
      if (allBound(operands, values)) {
        const result = evaluate(scope);
        if (result === undefined || (result === false && target === undefined)) return false;
      } else if (target === undefined || (values[target] === undefined && !this.template.includes(target)))
        return false;
    }
    return true;
  }

  /** Gives one variable a value, if the assignments allow, and leaves all others as they are. */
  solve(index: number, values: Bindings, surroundings: Surroundings, depth: number = 0): boolean {
    if (values[index] !== undefined) return true;
    const guard = this.assignments[index];
    if (guard === undefined || depth > this.guards.length) return false;
    if (allBound(guard.operands, values))
      return guard.evaluate({ values, surroundings, failure: undefined }) !== undefined;
    const trial = values.slice();
    for (const operand of guard.operands) if (!this.solve(operand, trial, surroundings, depth + 1)) return false;
    values[index] = guard.evaluate({ values: trial, surroundings, failure: undefined });
    return values[index] !== undefined;
  }

  /** Whether `run` can succeed once a requirement has filled the template. */
  canRun(values: Bindings): boolean {
    const known = values.slice();
    for (let i = 0; i < this.template.length; i++) known[this.template[i]!] = true;
    for (let i = 0; i < this.guards.length; i++) {
      const { target, operands } = this.guards[i]!;
      if (allBound(operands, known)) {
        if (target !== undefined) known[target] = true;
      } else if (target === undefined || (values[target] === undefined && !this.template.includes(target)))
        return false;
    }
    return true;
  }
}

function allBound(indices: readonly number[], values: Bindings): boolean {
  for (let i = 0; i < indices.length; i++) if (values[indices[i]!] === undefined) return false;
  return true;
}
