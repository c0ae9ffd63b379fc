/** What code means in a world: a path reads the state, and there are more operators. */
import type { DevicePort } from '../../executive/device.ts';
import { isKey } from '../../language/world/vocabulary.ts';
import { equalValues } from '../../terms/equality.ts';
import { compileCode, compileMembers, fail, type Evaluate } from '../../terms/evaluate.ts';
import { printValue } from '../../terms/print.ts';
import { Binder, Expression, isSet, ObjectValue, partsOf, Path, Wildcard } from '../../terms/value.ts';
import type { Value } from '../../terms/value.ts';
import { STRICT_OPERATORS } from './operators.ts';
import type { WorldScope } from './stage.ts';

export type Code = Evaluate<WorldScope>;
export type Condition = (scope: WorldScope) => boolean | undefined;
export type Pattern = (value: Value, scope: WorldScope) => boolean;

export function stepNames({ steps }: Path): string[] {
  return steps.map((step) => (step.kind === 'member' ? step.name : step.kind));
}

/** An attribute of a thing, or a member of a structure such as a vector. */
export function partOf(whole: Value | undefined, name: string, { surroundings }: WorldScope): Value | undefined {
  if (whole instanceof ObjectValue) return surroundings.state.get(whole, name);
  return whole instanceof Expression ? whole.members[whole.cls.memberNames.indexOf(name)] : undefined;
}

export class WorldDialect {
  constructor(protected readonly port: DevicePort) {}

  code(code: Value): Code {
    return compileCode(code, this.special);
  }

  condition(code: Value): Condition {
    const evaluate = this.code(code);
    return (scope) => {
      const value = evaluate(scope);
      if (value === undefined || typeof value === 'boolean') return value;
      return fail(scope, 0, () => `${printValue(code)} is ${printValue(value)}, which is neither true nor false`);
    };
  }

  /** Binds variables as it goes. Whatever is no variable, wildcard, set or structure is evaluated, and must be equal. */
  pattern(pattern: Value): Pattern {
    if (pattern instanceof Wildcard) return () => true;
    if (pattern instanceof Binder) return (value, { values }) => ((values[pattern.variable.index] = value), true);
    const cls = pattern instanceof Expression && pattern.cls.kind === 'structure' ? pattern.cls : undefined;
    if (!cls && !isSet(pattern)) {
      const evaluate = this.code(pattern);
      return (value, scope) => {
        const expected = evaluate(scope);
        return expected !== undefined && equalValues(expected, value);
      };
    }
    const isOpen = partsOf(pattern).at(-1) === Wildcard.REST;
    const tests = partsOf(pattern).flatMap((part) => (part === Wildcard.REST ? [] : this.pattern(part)));
    return (value, scope) => {
      const parts = partsOf(value);
      if (cls ? !(value instanceof Expression && value.cls === cls) : !isSet(value)) return false;
      if (isOpen ? parts.length < tests.length : parts.length !== tests.length) return false;
      return tests.every((test, index) => test(parts[index] ?? null, scope));
    };
  }

  private readonly special = (code: Value): Code | undefined => {
    if (code instanceof ObjectValue) {
      const object = this.port.labelled(code.label!) ?? code;
      return () => object;
    }
    if (code instanceof Path) {
      const [root, names] = [this.code(code.root), stepNames(code)];
      return (scope) => {
        let value = root(scope);
        for (const name of names) value = partOf(value, name, scope);
        return value ?? null;
      };
    }
    return code instanceof Expression && code.cls.kind === 'operator' ? this.operation(code) : undefined;
  };

  private operation({ cls, members, site }: Expression): Code | undefined {
    const { name } = cls;
    if (name === 'and' || name === 'or') return this.junction(members, name === 'or');
    if (name === 'if') {
      const [test, yes, no] = [this.condition(members[0]!), this.code(members[1]!), this.code(members[2]!)];
      return (scope) => {
        const holds = test(scope);
        return holds === undefined ? undefined : holds ? yes(scope) : no(scope);
      };
    }
    if (!isKey(STRICT_OPERATORS, name)) return undefined;
    const [operator, evaluate] = [STRICT_OPERATORS[name], compileMembers(members, this.special)];
    return (scope) => {
      const operands = evaluate(scope);
      const result = operands && operator(operands, scope.surroundings);
      if (operands === undefined || result !== undefined) return result;
      return fail(scope, site, () => `${printValue(new Expression(cls, operands))} has no result`);
    };
  }

  /** Stops at the first operand that is `decisive`. */
  private junction(operands: readonly Value[], decisive: boolean): Code {
    const tests = operands.map((operand) => this.condition(operand));
    return (scope) => {
      for (const test of tests) {
        const holds = test(scope);
        if (holds !== !decisive) return holds;
      }
      return !decisive;
    };
  }
}
