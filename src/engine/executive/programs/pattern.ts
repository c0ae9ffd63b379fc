import { compileCode, type Bindings, type Dialect, type Evaluate } from '../../terms/evaluate.ts';
import {
  Binder,
  Expression,
  Labelled,
  membersOf,
  partsOf,
  Path,
  Variable,
  Wildcard,
  type Value,
} from '../../terms/value.ts';
import { rewrite, variablesOf } from '../../terms/variables.ts';
import { isKey } from './join-index.ts';
import type { ProgramScope } from './scope.ts';
import { compileSkeleton, type Skeleton } from './skeleton.ts';

/** A compiled `ptn` or `|ptn`. */
export interface Pattern {
  readonly negated: boolean;
  /** A skeleton that is only a variable matches no input, though it serves in templates and in `red`. */
  readonly takesInputs: boolean;
  readonly skeleton: Skeleton;
  readonly guards: readonly Evaluate<ProgramScope>[];
  /** The variables that have a value once the pattern has matched. */
  readonly binds: readonly Variable[];
  /** The variables that it uses but does not declare. */
  readonly needs: readonly Variable[];
}

function dissect(pattern: Value): { negated: boolean; source: Value; guards: readonly Value[] } {
  if (pattern instanceof Labelled) return dissect(pattern.value);
  const role = pattern instanceof Expression ? pattern.cls.role : undefined;
  const [source = Wildcard.ONE, guards] = role === 'ptn' || role === '|ptn' ? partsOf(pattern) : [];
  return { negated: role === '|ptn', source, guards: membersOf(guards) };
}

export function compilePattern(pattern: Value, dialect: Dialect<ProgramScope>): Pattern {
  const { negated, source, guards } = dissect(pattern);
  const declared = declaredIn([source, guards]);
  const isBare = source instanceof Binder || source instanceof Variable || source instanceof Wildcard;
  return {
    negated,
    takesInputs: negated || !isBare,
    skeleton: compileSkeleton(source),
    guards: guards.map((guard) => compileCode(guard, dialect)),
    binds: negated ? [] : variablesOf(rewrite(source, (node) => (node instanceof Path ? Wildcard.ONE : undefined))),
    needs: variablesOf([source, guards]).filter((variable) => !declared.has(variable)),
  };
}

function declaredIn(code: Value): Set<Variable> {
  const declared = new Set<Variable>();
  rewrite(code, (node) => {
    if (node instanceof Labelled || node instanceof Binder) declared.add(node.variable);
    return undefined;
  });
  return declared;
}

/** What an index can know of the inputs that a pattern takes, given the program's arguments. */
export function outlineOf(pattern: Value, args: Bindings): Value {
  const { negated, source } = dissect(pattern);
  if (negated) return Wildcard.ONE;
  if (args.length === 0) return source;
  return rewrite(source, (node) => {
    const argument = node instanceof Variable ? args[node.index] : undefined;
    return isKey(argument) ? argument : undefined;
  });
}

export function lacksValues({ needs }: Pattern, { values }: ProgramScope): boolean {
  for (let i = 0; i < needs.length; i++) if (values[needs[i]!.index] === undefined) return true;
  return false;
}

/** A guard rejects if it is false or cannot be evaluated. Any other value passes, so a guard can just label a result. */
export function passes(guards: readonly Evaluate<ProgramScope>[], scope: ProgramScope): boolean {
  for (let i = 0; i < guards.length; i++) {
    const result = guards[i]!(scope);
    if (result === undefined || result === false) return false;
  }
  return true;
}

/** A `|ptn` takes what its `ptn` would refuse, and binds nothing. */
export function takes(pattern: Pattern, value: Value, scope: ProgramScope): boolean {
  const trial = pattern.negated ? { ...scope, values: scope.values.slice() } : scope;
  return (pattern.skeleton(value, trial) && passes(pattern.guards, trial)) !== pattern.negated;
}
