/** Why what a model predicted did not come. */
import { Model } from '../../reasoning/model.ts';
import { claimOf } from '../../terms/claim.ts';
import { subjectOf } from '../../terms/evidence.ts';
import { assignmentsTo } from './code-faults.ts';
import type { Letdown } from './chronicle.ts';
import { mayMatch, sayDifferences } from './difference.ts';
import { patternsOf } from './inactivity.ts';
import { needOfFact, whyNoInput } from './missing-input.ts';
import { originsOf } from './producers.ts';
import type { Replay } from './replay.ts';
import { ending, likeliest, via, Weight, type Trail } from './trail.ts';
import { during, say, sayClaim, time } from './words.ts';

export function whyLetDown(replay: Replay, { event, belief }: Letdown): Trail | undefined {
  const model = belief?.by;
  if (belief === undefined || !(model instanceof Model)) return undefined;
  const { name } = model.object;
  const location = replay.places.of(patternsOf(model.object)[1]);
  const text = `${name} predicted ${sayClaim(belief)} ${during(belief)}, and that failed at ${time(event.atUs)}.`;
  const span = { fromUs: Math.min(belief.afterUs, event.atUs), toUs: event.atUs };
  const subject = subjectOf(belief.payload);
  const rival = replay.history.within(span).findLast(({ object }) => mayMatch(subject, claimOf(object)?.payload ?? null));
  const seen = claimOf(rival?.object);
  const { payloadSlots, afterSlot, beforeSlot } = model.right;
  const mistaken = ending({
    reason: 'prediction-failed',
    text,
    location,
    nearestMiss: seen && `${say(seen.payload)} came instead: ${sayDifferences(belief.payload, seen.payload)}.`,
    related: [
      ...assignmentsTo(replay, model, 'forward', payloadSlots),
      ...(rival ? originsOf(replay, rival) : []),
      ...assignmentsTo(replay, model, 'forward', [afterSlot, beforeSlot]),
    ],
    nextStep: `Make ${name} and the world agree, or add a requirement that says when it holds.`,
  });
  const missing = belief.negated ? undefined : whyNoInput(replay, needOfFact(model, belief, location, span));
  const isLead = missing !== undefined && missing.weight >= Weight.NEAR && missing.awaitsGoal !== true && missing.chain.length > 0;
  return isLead ? likeliest([via({ text, location }, missing), mistaken]) : mistaken;
}
