/** Names that an author might have chosen: `grab_sets_holding`, `hand_holding_cube`, `Hand`, `Position0`, `T0`. */
import { groupBy, uniq } from 'es-toolkit';
import { stemOf } from '../../learning/abstraction.ts';
import { wordOf } from '../../learning/naming.ts';
import { isNegated, payloadOf } from '../../reasoning/fact-pattern.ts';
import { Expression, hasRole, isSet, ObjectValue, Variable, type Value } from '../../terms/value.ts';
import { variablesOf } from '../../terms/variables.ts';
import { argumentsOf, leavesOf, patternsOf, targetOf, timingsOf, type Leaf } from '../authoring/leaves.ts';
import type { VariableNames } from '../authoring/words.ts';

/** Attributes that say what a thing is. */
const KINDS = new Set(['essence', 'kind', 'type', 'role', 'category', 'class', 'is_a']);
const MOST_WORDS = 6;

function isKind(attribute: Value): boolean {
  return KINDS.has(wordOf(attribute) ?? '');
}

/** For each variable that is said to be of a kind, that kind. */
function rolesIn(leaves: readonly Leaf[]): Map<Value, ObjectValue> {
  return new Map(
    leaves.flatMap(({ holds, object, attribute, value }) =>
      holds && isKind(attribute) && value instanceof ObjectValue ? [[object, value]] : [],
    ),
  );
}

function isEmpty(value: Value | undefined): boolean {
  return value === null || (isSet(value) && value.length === 0);
}

function stateWords(patterns: readonly Value[]): string[] {
  const leaves = leavesOf(patterns);
  const roles = rolesIn(leaves);
  const say = (value: Value): string | undefined =>
    isEmpty(value) ? 'nothing' : isSet(value) ? say(value[0]!) : wordOf(roles.get(value) ?? value);
  const words = leaves
    .filter(({ attribute }) => !isKind(attribute))
    .flatMap(({ holds, object, attribute, value }) => [
      say(object),
      holds ? undefined : 'not',
      say(attribute),
      say(value),
    ]);
  return uniq([...words, ...[...roles.values()].map(wordOf)].filter((word) => word !== undefined));
}

function causeWord(pattern: Value | undefined, effect: string | undefined): string {
  const payload = payloadOf(pattern);
  const target = targetOf(payload);
  if (target?.cls.role === 'mdl') return `${causeWord(patternsOf(target)[0], effect).replace(/_also$/, '')}_also`;
  if (hasRole(payload, 'cmd')) return wordOf(payload.members[0]) ?? 'command';
  const attributes = leavesOf([pattern ?? null]).flatMap(({ attribute }) => wordOf(attribute) ?? []);
  return attributes.find((word) => word !== effect && !KINDS.has(word)) ?? attributes[0] ?? 'event';
}

function modelName(model: Expression): string {
  const [left, right] = patternsOf(model);
  const payload = payloadOf(right);
  if (!hasRole(payload, 'mk.val')) return `${causeWord(left, undefined)}_leads_to_${causeWord(right, undefined)}`;
  const [, attribute, value] = payload.members;
  const [effect = 'value', fixed] = [wordOf(attribute), wordOf(value)];
  const setting = value instanceof Variable ? 'changes' : fixed === undefined ? 'sets' : 'makes';
  const verb = isNegated(right) ? 'ends' : isEmpty(value) ? 'clears' : setting;
  return [causeWord(left, effect), verb, effect, fixed].filter(Boolean).join('_');
}

/** `rivals` are the other requirements on the same model, which this one's name should tell it from. */
export function labelStem(schema: Expression, rivals: readonly Expression[]): string {
  const patterns = patternsOf(schema);
  if (schema.cls.role === 'cst') return stateWords(patterns).slice(0, MOST_WORDS).join('_') || 'state';
  const model = hasRole(payloadOf(patterns[1]), 'imdl') ? targetOf(payloadOf(patterns[1])) : undefined;
  if (model === undefined) return modelName(schema);
  const wordsOf = (each: Expression): string[] => stateWords(patternsOf(each).slice(0, 1));
  const others = rivals.filter((rival) => isNegated(patternsOf(rival)[1]) === isNegated(patterns[1])).map(wordsOf);
  const mark = wordsOf(schema).findLast((word) => others.some((words) => !words.includes(word)));
  return `${model.label}_${isNegated(patterns[1]) ? 'fails' : 'works'}${mark === undefined ? '' : `_for_${mark}`}`;
}

/** The kinds that all of a model's requirements agree on for its variables. */
function rolesFrom(requirements: readonly Expression[]): Map<Value, ObjectValue> {
  const opinions = requirements.flatMap((requirement) => {
    const [state = null, right] = patternsOf(requirement);
    const [instance, roles] = [payloadOf(right), rolesIn(leavesOf([state]))];
    const model = targetOf(instance);
    if (isNegated(right) || !model || !(instance instanceof Expression)) return [];
    return [new Map([...argumentsOf(instance, model)].map(([variable, given]) => [variable, roles.get(given)]))];
  });
  return new Map(
    [...(opinions[0] ?? [])].flatMap(([variable, role]) =>
      role && opinions.every((each) => each.get(variable)?.label === role.label) ? [[variable, role]] : [],
    ),
  );
}

function valueStem(variable: Variable, leaves: readonly Leaf[], role: Value | undefined): string {
  if (wordOf(role) !== undefined) return stemOf(role);
  if (leaves.some(({ object }) => object === variable)) return 'Thing';
  const leaf = leaves.find(({ value }) => variablesOf(value).includes(variable));
  if (leaf !== undefined) return stemOf(leaf.attribute);
  const stem = variable.name.replace(/^(Old|New)(?=[A-Z])|\d+$/g, '');
  return /^[A-Z]\w+$/.test(stem) ? stem : 'Value';
}

/** Times count from T0, and those of a model's cause from C0. Values that share a stem count from 0 too. */
export function variableNames(
  schema: Expression,
  requirements: readonly Expression[],
  names: VariableNames,
): Map<Variable, string> {
  const patterns = patternsOf(schema);
  const [leaves, timings] = [leavesOf(patterns), timingsOf(schema)];
  const roles = new Map([...rolesFrom(requirements), ...rolesIn(leaves)]);
  const [first] = patterns;
  const own = first instanceof Expression ? variablesOf(first.members.slice(1, 3)) : [];
  const inTemplate = variablesOf(schema.members[0] ?? null);
  const isCause = inTemplate.some((each) => timings.has(each)) && schema.cls.role === 'mdl';
  const stem = (variable: Variable): string => {
    if (!timings.has(variable)) return valueStem(variable, leaves, roles.get(variable));
    return isCause && own.includes(variable) && !inTemplate.includes(variable) ? 'C' : 'T';
  };
  const groups = Object.entries(groupBy(variablesOf(schema.members), stem));
  return new Map(
    groups.flatMap(([word, variables]) =>
      variables.map((variable, index) => [variable, names.take(variables.length > 1 ? word + index : word)] as const),
    ),
  );
}
