/** One step of a plan through one model, in a world where its conditions are met: back to the cause, and forward again. */
import { Belief } from '../../reasoning/belief.ts';
import type { Model } from '../../reasoning/model.ts';
import { firingsIn, Situation } from '../../reasoning/planning/situation.ts';
import { checkRequirements, type Grant } from '../../reasoning/requirements.ts';
import type { Claim } from '../../terms/claim.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import { agrees } from '../../terms/evidence.ts';
import { Timestamp } from '../../terms/time.ts';
import { variablesOf } from '../../terms/variables.ts';
import { assignmentsTo, guardListOf, guardsOf, whyGuardsFail } from './code-faults.ts';
import { sayDifferences } from './difference.ts';
import {
  groundsOf,
  outOfRange,
  sideOf,
  timingGuardsOf,
  whyNoEffect,
  whyNotEnabled,
  type Setting,
} from './firing-faults.ts';
import { argumentLists } from './instances.ts';
import type { Replay } from './replay.ts';
import { ending, likeliest, via, Weight, type Trail } from './trail.ts';
import { during, say, sayClaim, time } from './words.ts';

/** For a model whose `canChainBackward` said no. */
export function whyNoChaining(replay: Replay, model: Model, bindings: Bindings): Trail {
  const { name } = model.object;
  const before = bindings[model.left.beforeSlot];
  const backward = guardListOf(replay, model, 'backward');
  if (before instanceof Timestamp && before.us <= replay.nowUs) {
    const [blamed, ...related] = [...assignmentsTo(replay, model, 'backward', [model.left.beforeSlot]), backward];
    const text = `The cause of ${name} would have to be over by ${time(before.us)}, and it is ${time(replay.nowUs)}.`;
    return ending({
      reason: 'deadline',
      text,
      location: blamed?.location,
      related,
      nextStep: 'Correct the guard, or allow more time.',
    });
  }
  const hasTimes = before instanceof Timestamp && bindings[model.left.afterSlot] instanceof Timestamp;
  const known = bindings.slice();
  // A requirement would fill the template.
  for (const { index } of variablesOf(model.template)) known[index] ??= 0;
  const guard = whyGuardsFail(replay, model, 'backward', hasTimes ? known : bindings, [
    sideOf(replay, model, 'right'),
    sideOf(replay, model, 'left'),
  ]);
  if (guard && (hasTimes || guard.cause.reason === 'ill-typed')) return guard;
  return ending({
    reason: 'unbound-value',
    text: `No backward guard of ${name} works out when its left side has to hold.`,
    location: backward.location,
    related: [sideOf(replay, model, 'left'), ...timingGuardsOf(replay, model)],
    nextStep: 'Assign both of its times from those of the right side.',
  });
}

/** For a model whose `abduce` gave nothing. */
export function whyNoCause(
  replay: Replay,
  model: Model,
  { bindings, entry }: Pick<Grant, 'bindings' | 'entry'>,
): Trail {
  const guard = whyGuardsFail(replay, model, 'backward', bindings, entry ? groundsOf(replay, entry) : []);
  if (guard) return guard;
  const solved = bindings.slice();
  model.code.backward.run(solved, replay.executive);
  if (!model.isInRange(solved)) return outOfRange(replay, model);
  return untimely(replay, model, model.left.build(solved, 1), model.left.build(bindings, 1));
}

function untimely(
  replay: Replay,
  model: Model,
  needed: Claim | undefined,
  allowed: Pick<Claim, 'afterUs' | 'beforeUs'> | undefined,
): Trail {
  const [blamed, ...related] = [...timingGuardsOf(replay, model), sideOf(replay, model, 'left')];
  const when =
    needed && allowed
      ? `${during(needed)}, but it is enabled ${during(allowed)}`
      : 'outside the time in which it is enabled';
  const text = `The backward guards of ${model.object.name} put its cause ${when}.`;
  return ending({
    reason: 'no-overlap',
    text,
    location: blamed?.location,
    related,
    nextStep: 'Make the guards that shift these times agree.',
  });
}

/** Nothing, if the step brings the target about. */
export function whyStepFails(setting: Setting, model: Model, wanted: Bindings, target: Claim): Trail | undefined {
  const { replay, world, span } = setting;
  const frame = world instanceof Situation ? world : { afterUs: span.fromUs, beforeUs: span.fromUs + replay.frameUs };
  const bindings = wanted.slice();
  if (!model.left.narrow(bindings, frame.afterUs, frame.beforeUs))
    return untimely(replay, model, model.left.build(wanted, 1), frame);
  const { granted } = checkRequirements(model, bindings, world);
  if (granted.length === 0) return whyNotEnabled(setting, model, bindings);
  const trails = granted.map((grant) => {
    const cause = model.abduce(grant.bindings, 1);
    if (cause === undefined) return whyNoCause(replay, model, grant);
    const link = {
      text: `For that, ${model.object.name} would need ${sayClaim(cause)}.`,
      location: sideOf(replay, model, 'left').location,
    };
    return via(link, whyNoReturn(setting, model, grant, new Belief(cause, 'simulated', 'step', model), target));
  });
  return trails.includes(undefined) ? undefined : likeliest(trails);
}

/** Why going forward from the cause does not lead back to the target. */
function whyNoReturn(setting: Setting, model: Model, grant: Grant, cause: Belief, target: Claim): Trail | undefined {
  const { replay, world } = setting;
  const effects = firingsIn(world, model, cause).map(({ effect }) => effect);
  const wanted = effects.find((effect) => agrees(effect, target, model.reasoner.tolerance));
  if (wanted) return wanted.afterUs < target.beforeUs ? undefined : tooSlow(replay, model, cause, wanted);
  const [effect] = effects;
  return effect
    ? wrongEffect(replay, model, cause, effect, target)
    : (withoutArgument(replay, model, grant) ?? whyNoEffect(setting, model, cause));
}

function tooSlow(replay: Replay, model: Model, cause: Claim, effect: Claim): Trail {
  const { afterSlot, beforeSlot } = model.right;
  const [blamed, ...related] = [
    ...assignmentsTo(replay, model, 'forward', [afterSlot, beforeSlot]),
    sideOf(replay, model, 'right'),
  ];
  return ending({
    reason: 'deadline',
    text: `${model.object.name} expects ${sayClaim(effect)} only ${time(effect.afterUs - cause.afterUs)} after its cause, which is long after the deadline.`,
    location: blamed?.location,
    related,
    nextStep: 'Correct the guard, or allow that much more time.',
  });
}

function withoutArgument(replay: Replay, model: Model, grant: Grant): Trail | undefined {
  const bindings = grant.bindings.slice();
  model.code.backward.run(bindings, replay.executive);
  const open =
    model.kind === 'command'
      ? variablesOf(model.payloads[0] ?? null).find(({ index }) => bindings[index] === undefined)
      : undefined;
  if (open === undefined) return undefined;
  return ending({
    reason: 'unbound-value',
    text: `Neither the goal, the requirement nor a backward guard of ${model.object.name} gives the argument ${open.name} a value.`,
    location: sideOf(replay, model, 'left').location,
    related: [guardListOf(replay, model, 'backward'), sideOf(replay, model, 'right')],
    nextStep: `Add a backward guard that assigns ${open.name}: the inverse of the forward one.`,
  });
}

function wrongEffect(replay: Replay, model: Model, cause: Claim, effect: Claim, target: Claim): Trail {
  const template = variablesOf(model.template).map(({ index }) => index);
  // A model that limits its command is meant to get there in several steps.
  const isClamped = guardsOf(model, 'backward').some((guard) => /\((min|max) /.test(say(guard)));
  const overrides = assignmentsTo(replay, model, 'forward', template);
  const choices = assignmentsTo(replay, model, 'backward', model.left.payloadSlots);
  // So is one whose command is always the same.
  const isFixed =
    model.kind === 'command' &&
    overrides.length === 0 &&
    model.left.payloadSlots.every((slot) => template.includes(slot));
  const [blamed, ...related] = [
    ...overrides,
    ...choices,
    ...assignmentsTo(replay, model, 'forward', model.right.payloadSlots),
    sideOf(replay, model, 'right'),
    ...model.requirements.flatMap((requirement) => argumentLists(replay, requirement)),
  ];
  return ending(
    {
      reason: 'wrong-effect',
      text: `${model.object.name} expects ${sayClaim(effect)} of ${sayClaim(cause)}, which it chose in order to get ${sayClaim(target)}.`,
      location: blamed?.location,
      nearestMiss: `In the effect, ${sayDifferences(target.payload, effect.payload)}.`,
      related,
      nextStep:
        overrides.length > 0
          ? 'A forward guard overwrites a value of the template, which the backward guards cannot know. Assign a new variable.'
          : 'Make the backward guards undo the forward ones.',
    },
    isClamped || isFixed ? Weight.CONDITION : Weight.DEFECT,
  );
}
