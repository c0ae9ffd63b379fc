/** What a state or model is about in the end: the attributes in its patterns, and in the states that these name. */
import { isNegated, payloadOf } from '../../reasoning/fact-pattern.ts';
import { exposedVariables, instantiated } from '../../reasoning/schema.ts';
import { Expression, hasRole, membersOf, ObjectValue, Variable, type Value } from '../../terms/value.ts';
import { rewrite, variablesOf } from '../../terms/variables.ts';

/** A `mk.val`, in the variables of the outermost definition. */
export interface Leaf {
  readonly holds: boolean;
  readonly object: Value;
  readonly attribute: Value;
  readonly value: Value;
}

/** States that each name the last one twice would double the leaves every time. */
const DEEPEST_STATE = 4;

export function patternsOf(schema: Expression): readonly Value[] {
  return membersOf(schema.members[1]);
}

/** The two lists that an instance has arguments for. */
export function parametersOf(schema: Expression): [template: readonly Value[], exposed: readonly Variable[]] {
  const template = membersOf(schema.members[0]);
  return [template, exposedVariables(template, patternsOf(schema))];
}

/** The state or model that a payload is an instance of. */
export function targetOf(payload: Value): ObjectValue | undefined {
  const target = instantiated(payload);
  return target instanceof ObjectValue && target.cls.isSchema ? target : undefined;
}

/** What an instance gives for each variable of its state or model. */
export function argumentsOf(instance: Expression, target: Expression): Map<Variable, Value> {
  const given = new Map<Variable, Value>();
  const pair = (parameter: Value, argument: Value | undefined): void => {
    if (parameter instanceof Variable && argument !== undefined) given.set(parameter, argument);
    else if (hasRole(parameter, 'ti') && hasRole(argument, 'ti'))
      parameter.members.forEach((end, index) => pair(end, argument.members[index]));
  };
  for (const [list, parameters] of parametersOf(target).entries())
    parameters.forEach((parameter, index) => pair(parameter, membersOf(instance.members[list + 1])[index]));
  return given;
}

export function leavesOf(patterns: readonly Value[], depth: number = DEEPEST_STATE): Leaf[] {
  return patterns.flatMap((pattern): Leaf[] => {
    const payload = payloadOf(pattern);
    if (!(payload instanceof Expression)) return [];
    const [object = null, attribute = null, value = null] = payload.members;
    if (payload.cls.role === 'mk.val') return [{ holds: !isNegated(pattern), object, attribute, value }];
    const target = targetOf(payload);
    if (target === undefined || depth === 0) return [];
    const given = argumentsOf(payload, target);
    const filled = rewrite(patternsOf(target), (node) => (node instanceof Variable ? given.get(node) : undefined));
    return leavesOf(membersOf(filled), depth - 1);
  });
}

/** The variables that stand for times: in an interval, or given for one in an instance. */
export function timingsOf(schema: Expression, depth: number = DEEPEST_STATE): Set<Variable> {
  const found: Value[] = [];
  const [template = null, patterns = null, forward] = schema.members;
  rewrite([template, patterns], (node) => {
    if (hasRole(node, 'ti')) found.push(node.members);
    else if (node instanceof Expression && node.cls.isFact) found.push(node.members.slice(1, 3));
    const target = depth > 0 ? targetOf(node) : undefined;
    if (target === undefined || !(node instanceof Expression)) return undefined;
    const given = argumentsOf(node, target);
    for (const timing of timingsOf(target, depth - 1)) found.push(given.get(timing) ?? null);
    return undefined;
  });
  const timings = new Set(variablesOf(found));
  // A template may hold the time that a guard counts from, with no `ti` around it.
  for (const guard of membersOf(forward)) {
    const [assigned, first] = variablesOf(guard);
    if (assigned && first && timings.has(assigned)) timings.add(first);
  }
  return timings;
}
