/**
 * With `linking_states`, a requirement asks for no more than it takes to say why the cause acted on these things and no
 * others. A hand grabs the cube that is where the hand is, whatever colour that has and whatever else is on the table.
 */
import type { Belief } from '../reasoning/belief.ts';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import { hasRole, type Value } from '../terms/value.ts';
import type { Observation } from './observation-log.ts';
import { coversStart } from './state-builder.ts';
import { readingOf, shareValue, valuesOf } from './values.ts';
import type { Workshop } from './workshop.ts';

/** Gives the readings and axioms that held with the premise, and that have one of some values. */
type Circumstances = (values: readonly Value[]) => Observation[];

/** A model that fired says more than its input does, so it stands in for that among the causes. */
export function withoutTriggers(causes: readonly Observation[]): Observation[] {
  const triggers = new Set(causes.map(({ fact }) => (fact.source === 'model-fired' ? fact.from[0] : undefined)));
  return causes.filter(({ fact }) => !triggers.has(fact));
}

/**
 * For each thing in the effect that the cause does not name, the shortest chain of facts that leads to one that it does.
 * Then the axioms that give the kinds of all those things.
 * @returns nothing if some thing has no such chain
 */
export function linkingFacts(
  { log, tolerance }: Workshop,
  premise: Observation,
  cause: Observation,
  effect: Observation,
): Belief[] | undefined {
  const around: Circumstances = (values) =>
    log
      .sharing(values, premise.heardUs - tolerance.timeUs)
      .filter(({ fact }) => hasRole(fact.payload, 'mk.val') && coversStart(fact, premise.fact, tolerance));
  // The old and the new value are what changed. They are no reason why it did.
  const readings = valuesOf([premise, effect].map(({ fact }) => readingOf(fact.payload) ?? null));
  const anchors = cause.values.filter((value) => isThing(value) && !shareValue([value], readings, tolerance));
  const strangers = effect.values.filter((value) => isThing(value) && !cause.values.includes(value));
  const chains = strangers.map((thing) => shortestChain(thing, anchors, around));
  if (chains.includes(undefined)) return undefined;
  const links = chains.flatMap((chain) => chain ?? []);
  const things = [premise, ...links].flatMap(({ values }) => values.filter(isThing));
  const kinds = around(things).filter(({ isAxiom, values }) => isAxiom && values.length === 1);
  return [...links, ...kinds].map(({ fact }) => fact);
}

function isThing(value: Value): boolean {
  return hasRole(value, 'ent');
}

/** Breadth first. Each fact of the chain shares a value with the next, and the last names an anchor. */
function shortestChain(thing: Value, anchors: readonly Value[], around: Circumstances): Observation[] | undefined {
  const queue = around([thing]).map((first) => [first]);
  const seen = new Set(queue.flat());
  for (const chain of queue) {
    const values = chain.at(-1)?.values ?? [];
    if (values.some((value) => anchors.includes(value))) return chain;
    if (chain.length === LEARNING_LIMITS.linkingChain) continue;
    for (const next of around(values)) if (!seen.has(next) && seen.add(next)) queue.push([...chain, next]);
  }
  return undefined;
}
