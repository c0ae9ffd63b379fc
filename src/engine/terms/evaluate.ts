/** Compiles code to closures. The text of a Masterplan never becomes JavaScript source. */
import { BINARY_OPERATORS, UNARY_OPERATORS, type BinaryOperator } from './operators.ts';
import { printValue } from './print.ts';
import { Duration, Timestamp } from './time.ts';
import { Expression, isSet, Labelled, ObjectValue, Path, Variable, type Site, type Value } from './value.ts';

/** The values of a definition's variables, by `Variable.index`. */
export type Bindings = (Value | undefined)[];

/** What code can ask of the run it is in. */
export interface Surroundings {
  readonly nowUs: number;
  /** From 0 up to 1, drawn from the run's seed. */
  random(): number;
}

/** Why code could not be evaluated. */
export interface Failure {
  readonly site: Site;
  /** An arithmetic fault is surely a mistake, while an operand of another type may be how a guard filters. */
  readonly isArithmetic: boolean;
  explain(): string;
}

export interface Scope {
  readonly values: Bindings;
  readonly surroundings: Surroundings;
  failure: Failure | undefined;
}

/** Gives `undefined`, and leaves the reason in the scope, if the code cannot be evaluated. */
export type Evaluate<S extends Scope = Scope> = (scope: S) => Value | undefined;

/** Gives a meaning to code that only some users have, such as paths and productions. Asked first about every node. */
export type Dialect<S extends Scope> = (code: Value) => Evaluate<S> | undefined;

export function fail(scope: Scope, site: Site, explain: () => string, isArithmetic: boolean = false): undefined {
  scope.failure = { site, isArithmetic, explain };
  return undefined;
}

export function compileCode<S extends Scope>(code: Value, dialect?: Dialect<S>): Evaluate<S> {
  return compileUnlessConstant(code, dialect) ?? (() => code);
}

function compileUnlessConstant<S extends Scope>(code: Value, dialect: Dialect<S> | undefined): Evaluate<S> | undefined {
  const special = dialect?.(code);
  if (special !== undefined) return special;
  if (code instanceof Variable) return compileVariable(code);
  if (code instanceof Labelled) return labelling(code.variable, compileCode(code.value, dialect));
  if (code instanceof Path) return (scope) => fail(scope, 0, () => `${printValue(code)} has no value here`);
  if (isSet(code)) return compileMembers(code, dialect);
  if (!(code instanceof Expression) || code instanceof ObjectValue) return undefined;
  if (code.cls.kind === 'operator') return compileOperator(code, dialect);
  const members = compileMembers(code.members, dialect);
  return (scope) => {
    const values = members(scope);
    return values && new Expression(code.cls, values, code.site);
  };
}

export function compileMembers<S extends Scope>(
  members: readonly Value[],
  dialect?: Dialect<S>,
): (scope: S) => Value[] | undefined {
  const gaps: { at: number; evaluate: Evaluate<S> }[] = [];
  for (let at = 0; at < members.length; at++) {
    const evaluate = compileUnlessConstant(members[at] ?? null, dialect);
    if (evaluate) gaps.push({ at, evaluate });
  }
  return (scope) => {
    // A copy has the constants already, and just the room that it needs. A list that grows starts with 17 places.
    const values = members.slice();
    for (let i = 0; i < gaps.length; i++) {
      const { at, evaluate } = gaps[i]!;
      const value = evaluate(scope);
      if (value === undefined) return undefined;
      values[at] = value;
    }
    return values;
  };
}

/** Evaluates, and names the result. */
export function labelling<S extends Scope>({ index }: Variable, evaluate: Evaluate<S>): Evaluate<S> {
  return (scope) => {
    const value = evaluate(scope);
    if (value !== undefined) scope.values[index] = value;
    return value;
  };
}

function compileVariable({ name, index }: Variable): Evaluate {
  const explain = (): string => `${name} has no value`;
  return (scope) => {
    const value = scope.values[index];
    return value === undefined ? fail(scope, 0, explain) : value;
  };
}

function compileOperator<S extends Scope>(code: Expression, dialect: Dialect<S> | undefined): Evaluate<S> {
  const { name } = code.cls;
  if (name === '_now') return (scope) => new Timestamp(scope.surroundings.nowUs);
  const [first, second] = code.members.map((member) => compileCode(member, dialect));
  const binary = BINARY_OPERATORS.get(name);
  if (binary && first && second) return applyBinary(code, binary, first, second);
  const unary = name === 'rnd' ? randomShare : UNARY_OPERATORS.get(name);
  if (!unary || !first) return (scope) => fail(scope, code.site, () => `the operator ${name} has no meaning here`);
  return (scope) => {
    const operand = first(scope);
    if (operand === undefined) return undefined;
    const result = unary(operand, scope);
    return result === undefined ? refuse(scope, code, [operand]) : result;
  };
}

export function applyBinary<S extends Scope>(
  code: Expression,
  operator: BinaryOperator,
  first: Evaluate<S>,
  second: Evaluate<S>,
): Evaluate<S> {
  return (scope) => {
    const a = first(scope);
    if (a === undefined) return undefined;
    const b = second(scope);
    if (b === undefined) return undefined;
    const result = operator(a, b);
    return result === undefined ? refuse(scope, code, [a, b]) : result;
  };
}

/** One of 0, 0.01 … 0.99 times the operand. */
function randomShare(operand: Value, { surroundings }: Scope): Value | undefined {
  if (typeof operand !== 'number' || operand === Infinity) return undefined;
  return (operand * Math.floor(surroundings.random() * 100)) / 100;
}

function refuse(scope: Scope, { cls, site }: Expression, operands: Value[]): undefined {
  const divisor = cls.name === 'div' ? operands[1] : undefined;
  const byZero = divisor === 0 || (divisor instanceof Duration && divisor.us === 0);
  const isArithmetic = byZero || operands.every((operand) => typeof operand === 'number');
  const fault = byZero ? 'divides by zero' : isArithmetic ? 'has no result' : 'has operands that do not fit';
  return fail(scope, site, () => `${printValue(new Expression(cls, operands))} ${fault}`, isArithmetic);
}
