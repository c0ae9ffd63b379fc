/** Why a state did not match, or a model did not predict, on the facts that its group was offered. */
import type { Group } from '../../executive/group.ts';
import type { MemoryObject } from '../../executive/object.ts';
import type { Belief } from '../../reasoning/belief.ts';
import { Model } from '../../reasoning/model.ts';
import { firingsIn } from '../../reasoning/planning/situation.ts';
import type { Schema } from '../../reasoning/schema.ts';
import type { State } from '../../reasoning/state.ts';
import type { World } from '../../reasoning/world.ts';
import { isOver } from '../../terms/claim.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import { intervalsMeet } from '../../terms/matching.ts';
import type { Value } from '../../terms/value.ts';
import { assignmentsTo, whyGuardsFail } from './code-faults.ts';
import { mayMatch } from './difference.ts';
import { groundsOf, sideOf, whyNoEffect, whyUnsure } from './firing-faults.ts';
import type { Span } from './history.ts';
import { patternsOf, whyInactive } from './inactivity.ts';
import { wrongCount } from './instances.ts';
import { needOfFact, whyNoInput } from './missing-input.ts';
import type { Replay } from './replay.ts';
import { ending, FurthestTry, likeliest, via, type Trail } from './trail.ts';
import { during, sayClaim, sayGap, time } from './words.ts';

const MOST_JOIN_STEPS = 20_000;
const MOST_INPUTS = 8;

interface Heard {
  readonly belief: Belief;
  readonly atUs: number;
}

/** Nothing, if it did. `instance` narrows the question to an `icst` or `imdl` with certain values. */
export function whyNotFired(
  replay: Replay,
  object: MemoryObject,
  span: Span,
  group?: Group,
  instance?: Value,
): Trail | undefined {
  return replay.inquire(`fired ${object.id}`, () => {
    const schema = replay.schemaOf(object);
    const fault = whyInactive(replay, object, group) ?? (schema && wrongCount(replay, schema));
    if (fault || schema === undefined) return fault;
    const bindings = schema.newBindings();
    if (instance !== undefined) schema.code.matchInstance(instance, bindings, schema.reasoner.tolerance);
    return schema instanceof Model
      ? whyNoPrediction(replay, schema, span, bindings)
      : whyNoMatch(replay, schema, span, bindings);
  });
}

/** The real facts that held at some time in the span. */
function heardBy(replay: Replay, { reasoner }: Schema, { fromUs, toUs }: Span): Heard[] {
  return replay.history.sightings.flatMap(({ group, isOffered, object, atUs }) => {
    const belief = isOffered && group === reasoner.host && atUs <= toUs ? reasoner.inputs.beliefOf(object) : undefined;
    return belief?.footing === 'real' && (atUs >= fromUs || !isOver(belief, fromUs)) ? { belief, atUs } : [];
  });
}

function whyUnfilled(replay: Replay, schema: Schema, i: number, bindings: Bindings, span: Span): Trail | undefined {
  const pattern = schema.code.patterns[i];
  const location = replay.places.of(patternsOf(schema.object)[i]);
  const claim = pattern && { negated: pattern.negated, payload: pattern.buildPayload(bindings) };
  return claim && whyNoInput(replay, needOfFact(schema, claim, location, span));
}

export function whyNoMatch(replay: Replay, state: State, span: Span, given: Bindings): Trail | undefined {
  const { patterns } = state.code;
  const { tolerance } = state.reasoner;
  const facts = heardBy(replay, state, span).map(({ belief }) => belief);
  const candidates = patterns.map((pattern) =>
    facts.filter(
      (fact) => fact.negated === pattern.negated && pattern.matchPayload(fact.payload, given.slice(), tolerance),
    ),
  );
  const missing = [...patterns.keys()].filter((i) => candidates[i]?.length === 0);
  if (missing.length > 0) return likeliest(missing.map((i) => whyUnfilled(replay, state, i, given, span)));
  const furthest = new FurthestTry();
  let stepsLeft = MOST_JOIN_STEPS;
  const joins = (chosen: readonly Belief[], bindings: Bindings): boolean => {
    const i = chosen.length;
    const pattern = patterns[i];
    if (pattern === undefined) return passesGuards(replay, state, chosen, bindings, furthest);
    furthest.note(i, () => whyUnfilled(replay, state, i, bindings, span));
    return (candidates[i] ?? []).some((fact) => {
      const longer = bindings.slice();
      if (stepsLeft-- <= 0 || chosen.includes(fact) || !pattern.matchPayload(fact.payload, longer, tolerance))
        return false;
      const other = chosen.find(
        ({ afterUs, beforeUs }) => !intervalsMeet(afterUs, beforeUs, fact.afterUs, fact.beforeUs),
      );
      if (other)
        furthest.note(i + 0.5, () => apart(replay, state, i, fact, other), Math.abs(fact.afterUs - other.afterUs));
      return other === undefined && joins([...chosen, fact], longer);
    });
  };
  return joins([], given) ? undefined : furthest.explain();
}

function passesGuards(
  replay: Replay,
  state: State,
  facts: readonly Belief[],
  bindings: Bindings,
  furthest: FurthestTry,
): boolean {
  const [afterUs, beforeUs] = [
    Math.max(...facts.map((fact) => fact.afterUs)),
    Math.min(...facts.map((fact) => fact.beforeUs)),
  ];
  state.code.patterns[0]?.setInterval(bindings, afterUs, beforeUs);
  if (state.code.forward.run(bindings.slice(), replay.executive)) return true;
  const link = {
    text: `${state.object.name} has all its facts: ${facts.map(sayClaim).join(', ')}.`,
    location: replay.places.of(state.object),
  };
  const grounds = facts.flatMap((fact) => groundsOf(replay, fact));
  furthest.note(facts.length, () => via(link, whyGuardsFail(replay, state, 'forward', bindings, grounds)));
  return false;
}

function apart(replay: Replay, state: State, i: number, fact: Belief, other: Belief): Trail {
  return ending({
    reason: 'no-overlap',
    text: `${state.object.name} needs its facts together, but ${sayClaim(fact)} holds ${during(fact)} and ${sayClaim(other)} ${during(other)}.`,
    location: replay.places.of(patternsOf(state.object)[i]),
    nearestMiss: sayGap(fact, other),
    related: [...groundsOf(replay, fact), ...groundsOf(replay, other)],
    nextStep: 'Give the facts intervals that overlap.',
  });
}

function whyNoPrediction(replay: Replay, model: Model, span: Span, given: Bindings): Trail | undefined {
  const wanted = model.left.buildPayload(given);
  const inputs = heardBy(replay, model, span)
    .filter(
      ({ belief }) =>
        belief.negated === model.left.negated && model.matchLeft(belief) && mayMatch(wanted, belief.payload),
    )
    .slice(0, MOST_INPUTS);
  if (inputs.length === 0) return whyUnfilled(replay, model, 0, given, span);
  const trails = inputs.map(({ belief, atUs }) => {
    const frame = replay.frameAround(atUs);
    const world = worldOf(heardBy(replay, model, frame), atUs);
    const trail = replay.asOf(
      atUs,
      () => whyNoEffect({ replay, world, span: frame }, model, belief) ?? whyUnheard(replay, model, belief, world),
    );
    return via(
      {
        text: `${model.object.name} got ${sayClaim(belief)} at ${time(atUs)}.`,
        location: sideOf(replay, model, 'left').location,
      },
      trail,
    );
  });
  return trails.includes(undefined) ? undefined : likeliest(trails);
}

/** It reached its right side, and yet nothing was told. */
function whyUnheard(replay: Replay, model: Model, input: Belief, world: World): Trail | undefined {
  const effect = firingsIn(world, model, input)[0]?.effect;
  if (effect === undefined || model.isRequirement) return undefined;
  if (effect.beforeUs > replay.nowUs) return whyUnsure(replay, model, input.confidence);
  const [blamed, ...related] = [
    ...assignmentsTo(replay, model, 'forward', [model.right.beforeSlot]),
    sideOf(replay, model, 'right'),
  ];
  const text = `What ${model.object.name} would predict holds ${during(effect)}, which is over by ${time(replay.nowUs)}.`;
  return ending({
    reason: 'deadline',
    text,
    location: blamed?.location,
    related,
    nextStep: 'Let the forward guards put the effect after the cause.',
  });
}

/** What was known at an earlier time. A requirement's entries hang on the facts that it fired on. */
function worldOf(heard: readonly Heard[], atUs: number): World {
  const facts = heard.map(({ belief }) => belief).filter((belief) => !isOver(belief, atUs));
  const entries = heard.flatMap(({ belief }) => belief.fired ?? []).map(({ effect }) => effect);
  return {
    facts: (payload) => facts.filter((fact) => mayMatch(payload, fact.payload)),
    entries: (model) =>
      entries.filter((entry) => entry.by instanceof Model && entry.by.target === model && !isOver(entry, atUs)),
  };
}
