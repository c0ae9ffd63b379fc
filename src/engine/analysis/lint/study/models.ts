/** The defined models, taken apart for following values through their guards. */
import type { Definition, Program } from '../../../language/program.ts';
import { exposedVariables } from '../../../reasoning/schema.ts';
import {
  Expression,
  hasRole,
  isSet,
  Labelled,
  membersOf,
  ObjectValue,
  partsOf,
  Variable,
  Wildcard,
  type Value,
} from '../../../terms/value.ts';
import { variablesOf } from '../../../terms/variables.ts';

export interface Side {
  readonly fact: Expression;
  readonly payload: Value;
  /** Of the payload. */
  readonly variables: readonly Variable[];
  /** The ends of the interval that are variables. */
  readonly timings: readonly Variable[];
}

export interface ModelParts {
  readonly definition: Definition;
  readonly object: ObjectValue;
  readonly template: readonly Variable[];
  /** The exposed values that some requirement fills in, as it fills the template. */
  readonly supplied: Variable[];
  readonly left: Side;
  readonly right: Side;
  readonly forward: readonly Value[];
  readonly backward: readonly Value[];
}

export function modelsOf({ definitions }: Program): ModelParts[] {
  const models = new Map<Value | undefined, ModelParts>();
  for (const definition of definitions) {
    const model = modelOf(definition);
    if (model === undefined) continue;
    models.set(model.object, model);
    const { fact, payload } = model.right;
    const target = fact.cls.role === 'fact' && hasRole(payload, 'imdl') ? models.get(payload.members[0]) : undefined;
    for (const variable of target ? suppliedBy(model, target) : []) {
      if (!target?.supplied.includes(variable)) target?.supplied.push(variable);
    }
  }
  return [...models.values()];
}

function suppliedBy(requirement: ModelParts, { object, left, right }: ModelParts): Variable[] {
  const args = membersOf(partsOf(requirement.right.payload)[2]);
  const exposed = exposedVariables(membersOf(object.members[0]), [left.fact, right.fact]);
  return exposed.filter((variable, index) => {
    const arg = args[index];
    const isOpen =
      arg === undefined ||
      arg instanceof Wildcard ||
      unassigned(requirement, requirement.left, variablesOf(arg)).length > 0;
    return !isOpen && !right.timings.includes(variable);
  });
}

function modelOf(definition: Definition): ModelParts | undefined {
  const { object } = definition;
  if (object.cls.role !== 'mdl') return undefined;
  const [template = null, patterns, forward, backward] = object.members;
  const [left, right] = membersOf(patterns).map(sideOf);
  if (left === undefined || right === undefined) return undefined;
  const guards = { forward: membersOf(forward), backward: membersOf(backward) };
  return { definition, object, template: variablesOf(template), supplied: [], left, right, ...guards };
}

/** The variables that have a value when the guards start, going from the given side. */
export function givenBy({ template }: ModelParts, { variables, timings }: Side): Variable[] {
  return [...template, ...variables, ...timings];
}

export function assignmentsIn(guards: readonly Value[]): Labelled[] {
  return guards.filter((guard) => guard instanceof Labelled);
}

/** Those of `wanted` that neither a requirement, nor the side `from`, nor a guard that runs from there gives a value. */
export function unassigned(model: ModelParts, from: Side, wanted: readonly Variable[]): Variable[] {
  const known = [...givenBy(model, from), ...model.supplied];
  for (const guard of from === model.left ? model.forward : model.backward) {
    if (guard instanceof Labelled) known.push(guard.variable);
  }
  return wanted.filter((variable) => !known.includes(variable));
}

function sideOf(fact: Value): Side | undefined {
  if (!(fact instanceof Expression && fact.cls.isFact)) return undefined;
  const payload = fact.members[0] ?? null;
  const timings = fact.members.slice(1, 3).filter((timing) => timing instanceof Variable);
  return { fact, payload, variables: variablesOf(payload), timings };
}

/** Where a variable stands inside some code: each parent, with the index of the member. */
export function placesOf(variable: Variable, code: Value): [parent: Expression | readonly Value[], index: number][] {
  if (code instanceof Labelled) return placesOf(variable, code.value);
  if (code instanceof ObjectValue || !(code instanceof Expression || isSet(code))) return [];
  return partsOf(code).flatMap((member, index) => (member === variable ? [[code, index]] : placesOf(variable, member)));
}
