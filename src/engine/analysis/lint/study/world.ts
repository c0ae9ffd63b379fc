/** What a world file takes and gives, as shapes. */
import type { CommandRule, WorldDescription } from '../../../language/world/world.ts';
import { Binder, Expression, isSet, ObjectValue, partsOf, Path, Variable, Wildcard } from '../../../terms/value.ts';
import type { Value } from '../../../terms/value.ts';
import { append } from './survey.ts';

export function rulesByCommand(world: WorldDescription | undefined): Map<string, CommandRule[]> {
  const rules = new Map<string, CommandRule[]>();
  for (const rule of world?.commands ?? []) append(rules, rule.command, rule);
  return rules;
}

/** Whether a pattern of arguments surely takes all that another takes. */
export function covers(wide: Value, narrow: Value): boolean {
  if (wide instanceof Binder || wide instanceof Wildcard) return true;
  if (wide instanceof Path || wide instanceof Variable) return false;
  if (wide instanceof ObjectValue || typeof wide !== 'object') return wide === narrow;
  const isAlike = isSet(wide)
    ? isSet(narrow)
    : wide instanceof Expression && narrow instanceof Expression && wide.cls === narrow.cls;
  if (!isAlike || (wide instanceof Expression && wide.cls.kind === 'operator')) return false;
  const [ours, theirs] = [partsOf(wide), partsOf(narrow)];
  const isOpen = ours.at(-1) === Wildcard.REST;
  const fixed = theirs.filter((part) => part !== Wildcard.REST);
  const fits = isOpen ? fixed.length >= ours.length - 1 : fixed.length === ours.length && theirs.length === ours.length;
  return fits && ours.every((part, index) => covers(part, fixed[index] ?? null));
}
