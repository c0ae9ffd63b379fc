/** Which variables of two definitions stand for the same, where their names do not tell. */
import { uniq } from 'es-toolkit';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { Expression, hasRole, Variable, type ObjectValue, type Value } from '../../terms/value.ts';
import { rewrite, variablesOf } from '../../terms/variables.ts';
import type { Analysis } from '../editor/analysis.ts';
import { argumentsOf, leavesOf, patternsOf, targetOf, type Leaf } from './leaves.ts';

/**
 * The one variable that `facts` are about which may be a thing with this attribute. Something in the Masterplan must
 * have both: a kettle with a lid has a temperature, but a red light is not the car that it stops.
 */
export function thingWith(analysis: Analysis, attribute: Value, facts: readonly Leaf[]): Variable | undefined {
  const fellows = fellowsOf(analysis, attribute);
  const things = uniq(facts.filter((fact) => fellows.has(fact.attribute)).map(({ object }) => object));
  return things.length === 1 && things[0] instanceof Variable ? things[0] : undefined;
}

/** All attributes of the things that have this one. */
function fellowsOf({ names }: Analysis, attribute: Value): Set<Value> {
  const markers: (readonly Value[])[] = [];
  const note = (node: Value): undefined => {
    if (hasRole(node, 'mk.val')) markers.push(node.members);
  };
  for (const { object } of names.definitions) {
    note(object);
    rewrite(object.members, note);
  }
  const things = new Set(markers.filter((marker) => marker[1] === attribute).map(([thing]) => thing));
  return new Set(markers.filter(([thing]) => things.has(thing)).map((marker) => marker[1] ?? null));
}

/** What an instance of `target` takes over from the pattern that it replaces, so that the rest stays tied to it. */
export function inherited(analysis: Analysis, target: ObjectValue, replaced: Value): Map<string, Variable> {
  const payload = payloadOf(replaced);
  const former = targetOf(payload);
  const own = new Set(variablesOf(target.members.slice(0, 2)).map(({ name }) => name));
  const given = new Map<string, Variable>();
  if (former && payload instanceof Expression)
    for (const [{ name }, value] of argumentsOf(payload, former))
      if (own.has(name) && value instanceof Variable) given.set(name, value);
  const give = (variable: Value, value: Value | undefined): void => {
    const isFree = value instanceof Variable && !own.has(value.name) && ![...given.values()].includes(value);
    if (variable instanceof Variable && isFree && !given.has(variable.name)) given.set(variable.name, value);
  };
  const old = leavesOf([replaced]);
  for (const { object, attribute, value } of leavesOf(patternsOf(target))) {
    const [same, ...more] = old.filter((leaf) => leaf.attribute === attribute);
    if (more.length > 0) continue;
    give(object, same ? same.object : thingWith(analysis, attribute, old));
    give(value, same?.value);
  }
  return given;
}
