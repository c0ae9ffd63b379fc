/** The part of Replicode that only programs have: paths, `ins`, `red`, `fvw`, `\` and the commands of the executive. */
import { readControl } from '../../terms/control.ts';
import { applyBinary, compileCode, compileMembers, fail, labelling, type Evaluate } from '../../terms/evaluate.ts';
import { COMPARISONS } from '../../terms/operators.ts';
import { printValue } from '../../terms/print.ts';
import {
  Atom,
  Expression,
  isProgram,
  isSet,
  Labelled,
  membersOf,
  ObjectValue,
  Path,
  type Value,
} from '../../terms/value.ts';
import { Group } from '../group.ts';
import { MemoryObject } from '../object.ts';
import { compileAdjuster, compilePath, readsControlValue, viewValue, type Adjust } from './paths.ts';
import { compilePattern, takes } from './pattern.ts';
import { compileNestedCode, compileQuotation } from './quoting.ts';
import { compileReduction } from './red.ts';
import type { ProgramScope } from './scope.ts';
import { ValueBudget } from './value-budget.ts';

type Code = Evaluate<ProgramScope>;

/** An evaluated `mod` or `set`, which knows what it will change. */
export class Adjustment extends Expression {
  constructor(
    command: Expression,
    args: Value[],
    readonly adjust: Adjust,
  ) {
    super(command.cls, [command.members[0] ?? null, args], command.site);
  }
}

export function functionName({ members }: Expression): string | undefined {
  return members[0] instanceof Atom ? members[0].text : undefined;
}

export function programDialect(code: Value): Code | undefined {
  if (code instanceof Path) return compilePath(code);
  if (code instanceof Labelled) return labelling(code.variable, compileBounded(code.value));
  if (!(code instanceof Expression) || code instanceof ObjectValue) return undefined;
  const { role, kind, name } = code.cls;
  if (role === 'icmd') return compileCommand(code);
  if (['pgm', '|pgm', 'cst', 'mdl'].includes(role)) return compileNestedCode(code, programDialect);
  if (kind !== 'operator') return undefined;
  if (name === 'syn') return compileQuotation(code.members[0] ?? null);
  if (name === 'ins') return compileInstantiation(code);
  if (name === 'red') return compileReduction(code, programDialect);
  if (name === 'fvw') return compileViewLookup(code);
  return code.members.some(readsControlValue) ? compileControlComparison(code) : undefined;
}

function compile(code: Value | undefined): Code {
  return compileCode(code ?? null, programDialect);
}

/** For a value that can be used again, and so could be doubled. */
function compileBounded(code: Value): Code {
  const evaluate = compile(code);
  const site = code instanceof Expression ? code.site : 0;
  return (scope) => {
    const value = evaluate(scope);
    if (typeof value === 'object') new ValueBudget(scope.self.object, site).spend(value);
    return value;
  };
}

function compileCommand(code: Expression): Code | undefined {
  const name = functionName(code);
  const [first, ...rest] = membersOf(code.members[1]);
  if (first === undefined) return undefined;
  if (name === '_inj' || name === '_eje') {
    const build = compileObject(first);
    // The object's place is kept free, and it is built first.
    const others = compileMembers([null, ...rest], programDialect);
    return (scope) => {
      const object = build(scope);
      const args = object === undefined ? undefined : others(scope);
      if (args) args[0] = object ?? null;
      return args && new Expression(code.cls, [code.members[0] ?? null, args], code.site);
    };
  }
  if (name !== '_mod' && name !== '_set') return undefined;
  const others = compileMembers(rest, programDialect);
  const adjusterOf = compileAdjuster(first);
  return (scope) => {
    const adjust = adjusterOf(scope);
    const args = adjust && others(scope);
    return adjust && args && new Adjustment(code, [first, ...args], adjust);
  };
}

/** An expression becomes a new object, which its label then names. A reference stays the object that it is. */
function compileObject(code: Value): Code {
  if (code instanceof Labelled) return labelling(code.variable, compileObject(code.value));
  const evaluate = compileBounded(code);
  return (scope) => {
    const value = evaluate(scope);
    if (value === undefined || value instanceof MemoryObject) return value;
    if (value instanceof Expression && value.cls.kind === 'object') return scope.surroundings.objects.create(value);
    return refuseToInject(scope, value);
  };
}

function refuseToInject(scope: ProgramScope, value: Value): undefined {
  return fail(scope, 0, () => `${printValue(value)} is not an object, so it cannot be injected`);
}

/** `(ins program arguments run tsc res nfr)` */
function compileInstantiation(code: Expression): Code {
  const operands = compileMembers(code.members, programDialect);
  return (scope) => {
    const members = operands(scope);
    if (members === undefined) return undefined;
    const [program = null, args = null] = members;
    if (!isProgram(program)) return fail(scope, code.site, () => `${printValue(program)} is not a program`);
    if (!fitsTemplate(args, program, scope)) {
      return fail(scope, code.site, () => `${printValue(args)} does not fit the template of ${printValue(program)}`);
    }
    return new Expression(scope.surroundings.objects.classNamed('ipgm'), [...members, 1], code.site);
  };
}

function fitsTemplate(args: Value, program: Expression, scope: ProgramScope): boolean {
  const template = membersOf(program.members[0]);
  if (!isSet(args) || args.length !== template.length) return false;
  const trial = { ...scope, values: [] };
  return template.every((pattern, i) => takes(compilePattern(pattern, programDialect), args[i] ?? null, trial));
}

/** `(fvw object group)` */
function compileViewLookup(code: Expression): Code {
  const operands = compileMembers(code.members, programDialect);
  return (scope) => {
    const values = operands(scope);
    if (values === undefined) return undefined;
    const [object = null, group = null] = values;
    const view = object instanceof MemoryObject && group instanceof Group ? object.viewIn(group) : undefined;
    if (view) return viewValue(view);
    return fail(scope, code.site, () => `${printValue(object)} has no view in ${printValue(group)}`);
  };
}

/** A number that is compared with a control value is rounded like one. */
function compileControlComparison(code: Expression): Code | undefined {
  const compare = COMPARISONS.get(code.cls.name);
  if (compare === undefined) return undefined;
  const round = (value: Value): Value => (typeof value === 'number' ? readControl(value) : value);
  const [first, second] = code.members;
  return applyBinary(code, (a, b) => compare(round(a), round(b)), compile(first), compile(second));
}
