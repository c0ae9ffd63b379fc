/** Why what a model predicted did not come. */
import type { MemoryObject } from '../../executive/object.ts';
import { isNegated, payloadOf } from '../../reasoning/fact-pattern.ts';
import { Model } from '../../reasoning/model.ts';
import { claimOf } from '../../terms/claim.ts';
import { subjectOf } from '../../terms/evidence.ts';
import { assignmentsTo } from './code-faults.ts';
import type { Letdown } from './chronicle.ts';
import { mayMatch, sayDifferences } from './difference.ts';
import { whyNotFired } from './forward.ts';
import { WHOLE_RUN, type Sighting } from './history.ts';
import { patternsOf, requirementsOn } from './inactivity.ts';
import { wrongCount, wrongOrder } from './instances.ts';
import { needOfFact, whyNoInput } from './missing-input.ts';
import { originsOf } from './producers.ts';
import type { Replay } from './replay.ts';
import { alsoSee, ending, likeliest, seeFirst, via, Weight, type Trail } from './trail.ts';
import { during, sayClaim, time } from './words.ts';

export function whyLetDown(replay: Replay, { event, belief }: Letdown): Trail | undefined {
  const model = belief?.by;
  if (belief === undefined || !(model instanceof Model)) return undefined;
  const { name } = model.object;
  const location = replay.places.of(patternsOf(model.object)[1]);
  const text = `${name} predicted ${sayClaim(belief)} ${during(belief)}, and that failed at ${time(event.atUs)}.`;
  const span = { fromUs: Math.min(belief.afterUs, event.atUs), toUs: event.atUs };
  const subject = subjectOf(belief.payload);
  const readings = replay.history.within(span).filter(({ object }) => mayMatch(subject, payloadOf(object)));
  const isExpected = ({ object }: Sighting): boolean => mayMatch(belief.payload, payloadOf(object));
  const rival = readings.findLast((each) => !isExpected(each)) ?? readings.at(-1);
  const isContested =
    rival &&
    !isExpected(rival) &&
    readings.some((each) => isExpected(each) && each.isOffered && each.group === model.reasoner.host);
  const seen = claimOf(rival?.object);
  const { payloadSlots, afterSlot, beforeSlot } = model.right;
  const isOffBeat =
    belief.afterUs !== replay.frameAround(belief.from[0]?.afterUs ?? 0).toUs + 1 ||
    belief.beforeUs - belief.afterUs !== replay.frameUs;
  const mistaken = ending({
    reason: 'prediction-failed',
    text,
    location,
    nearestMiss:
      seen &&
      `${sayClaim(seen)} came ${isContested ? 'as well, and contradicts it' : 'instead'}: ${sayDifferences(belief.payload, seen.payload)}.`,
    related: [
      ...assignmentsTo(replay, model, 'forward', payloadSlots),
      ...(rival ? originsOf(replay, rival) : []),
      ...(isOffBeat ? assignmentsTo(replay, model, 'forward', [afterSlot, beforeSlot]) : []),
    ],
    nextStep: `Make ${name} and the world agree, or add a requirement that says when it holds.`,
  });
  const missing =
    belief.negated || isContested ? undefined : whyNoInput(replay, needOfFact(model, belief, location, span));
  const lead = missing?.awaitsGoal === true ? undefined : missing;
  const isDeeper = lead !== undefined && lead.weight >= Weight.NEAR && lead.chain.length > 0;
  const block = brokenBlock(replay, model.object);
  const found = likeliest([isDeeper ? lead && withBlock(lead, block) : undefined, block]);
  return likeliest([via({ text, location }, found), alsoSee(mistaken, isDeeper ? [] : (lead?.cause.related ?? []))]);
}

/** The world may be right to refuse a command that a broken block let through. */
export function withBlock(trail: Trail, block: Trail | undefined): Trail {
  if (block === undefined) return trail;
  const { text, location } = block.cause;
  return seeFirst(trail, [{ text: `a block that could not act: ${text}`, location }]);
}

/** A strong requirement on the model that could not have blocked it, whatever the facts. */
export function brokenBlock(replay: Replay, model: MemoryObject): Trail | undefined {
  const blocks = requirementsOn(replay, model).filter(
    (each) => isNegated(patternsOf(each)[1]) && replay.places.isAuthors(each),
  );
  const trails = blocks.map((block) => {
    const schema = replay.schemaOf(block);
    const trail =
      (schema && (wrongCount(replay, schema) ?? wrongOrder(replay, schema))) ??
      whyNotFired(replay, block, WHOLE_RUN, replay.schemaOf(model)?.view.host);
    const link = {
      text: `${block.name} is there to block ${model.name}, and did not.`,
      location: replay.places.of(block),
    };
    return trail && trail.weight > Weight.NEAR && Math.floor(trail.weight) !== Weight.CONDITION && !trail.awaitsGoal
      ? via(link, trail)
      : undefined;
  });
  return likeliest(trails);
}
