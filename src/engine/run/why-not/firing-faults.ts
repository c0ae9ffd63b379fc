/** Why a model does not go from L to R in some world, real or imagined: its requirements, ranges and forward guards. */
import type { Belief } from '../../reasoning/belief.ts';
import { isNegated, payloadOf } from '../../reasoning/fact-pattern.ts';
import { Model } from '../../reasoning/model.ts';
import { firingsIn } from '../../reasoning/planning/situation.ts';
import { checkRequirements, needsWeakEntry, type Clearance } from '../../reasoning/requirements.ts';
import type { World } from '../../reasoning/world.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import { Timestamp } from '../../terms/time.ts';
import { hasRole, membersOf, partsOf } from '../../terms/value.ts';
import { variablesOf } from '../../terms/variables.ts';
import type { Link } from './answer.ts';
import { assignmentsTo, guardListOf, whyGuardsFail } from './code-faults.ts';
import { filled, mayMatch, nearest, sayDifferences } from './difference.ts';
import type { Span } from './history.ts';
import { patternsOf, requirementsOn, shortfall, thresholdOf, whyDistrusted, whyInactive } from './inactivity.ts';
import { argumentLists, wrongCount, wrongOrder } from './instances.ts';
import { needOfFact, whyNoInput } from './missing-input.ts';
import { underRaised } from './overload.ts';
import { originsOf } from './producers.ts';
import type { Replay } from './replay.ts';
import { ending, likeliest, via, Weight, type Trail } from './trail.ts';
import { during, say, sayClaim, sayGap } from './words.ts';

/** A world, and the real time whose inputs it rests on. */
export interface Setting {
  readonly replay: Replay;
  readonly world: World;
  readonly span: Span;
}

const SUCCESS_RATE_MEMBER = 7;

export function sideOf({ places }: Replay, { object }: Model, side: 'left' | 'right'): Link {
  return {
    text: `the ${side} side of ${object.name}`,
    location: places.of(patternsOf(object)[side === 'left' ? 0 : 1]),
  };
}

/** Where the facts under a belief were written. */
export function groundsOf(replay: Replay, belief: Belief): Link[] {
  const { object, from } = belief.original ?? belief;
  return from.length > 0
    ? from.flatMap((ground) => groundsOf(replay, ground))
    : object
      ? originsOf(replay, { object })
      : [];
}

export function whyUnsure(replay: Replay, model: Model, given: number): Trail | undefined {
  const { host } = model.reasoner;
  const confidence = given * model.successRate;
  if (confidence > host.slnThr) return undefined;
  const cut = underRaised(replay, host, 'sln_thr', confidence, `what ${model.object.name} concludes`);
  if (cut) return cut;
  return ending({
    reason: 'confidence',
    text: `${model.object.name} has a success rate of ${say(model.successRate)}, which turns a confidence of ${say(given)} into ${say(confidence)}: too little for ${host.name}.`,
    location: replay.places.member(model.object, SUCCESS_RATE_MEMBER),
    nearestMiss: shortfall(confidence, host.slnThr),
    related: [thresholdOf(replay, host)],
    nextStep: 'Raise the success rate, or the confidence of its input.',
  });
}

/** Nothing, if the model concludes something from the input. */
export function whyNoEffect(setting: Setting, model: Model, input: Belief): Trail | undefined {
  const { replay, world } = setting;
  const bindings = model.matchLeft(input);
  if (bindings === undefined || firingsIn(world, model, input).length > 0) return undefined;
  const [grant] = checkRequirements(model, bindings, world).granted;
  if (grant === undefined) return whyNotEnabled(setting, model, bindings);
  const related = [input, ...(grant.entry ? [grant.entry] : [])].flatMap((each) => groundsOf(replay, each));
  const guard = unfilledTemplate(replay, model) ?? whyGuardsFail(replay, model, 'forward', grant.bindings, related);
  if (guard) return guard;
  if (!model.isInRange(grant.bindings)) return outOfRange(replay, model);
  return ending({
    reason: 'unbound-value',
    text: `Nothing gives the right side of ${model.object.name} its times.`,
    location: sideOf(replay, model, 'right').location,
    related: [guardListOf(replay, model, 'forward')],
    nextStep: 'Add forward guards that assign both of them a timestamp.',
  });
}

/** Nothing, unless it has a template and no weak requirement in its group. */
export function unfilledTemplate(replay: Replay, model: Model): Trail | undefined {
  const { object, template, reasoner } = model;
  if (template.length === 0 || needsWeakEntry(model)) return undefined;
  const written = requirementsOn(replay, object);
  const text = `${object.name} has a template, and no requirement in ${reasoner.host.name} fills it.`;
  const link = { text, location: replay.places.member(object, 0) };
  const absent = written
    .filter((each) => !isNegated(patternsOf(each)[1]))
    .map((each) => whyInactive(replay, each, reasoner.host));
  const related = written.map((each) => ({
    text: `${each.name} only blocks it`,
    location: replay.places.of(patternsOf(each)[1]),
  }));
  const nextStep = 'Add a model with a fact of its imdl on the right side.';
  return via(link, likeliest(absent)) ?? ending({ ...link, reason: 'missing-requirement', related, nextStep });
}

export function outOfRange(replay: Replay, { object }: Model): Trail {
  const text = `The values lie outside those for which ${object.name} has been seen to hold.`;
  return ending({
    reason: 'out-of-range',
    text,
    location: replay.places.of(object),
    nextStep: 'Let it see such values, or turn off model_ranges.',
  });
}

/** Nothing, if its requirements let it fire. */
export function whyNotEnabled(setting: Setting, model: Model, bindings: Bindings): Trail | undefined {
  const { replay, world } = setting;
  const clearance = checkRequirements(model, bindings, world);
  if (clearance.granted.length > 0) return undefined;
  if (clearance.overruled.length > 0) return blocked(replay, model, clearance);
  const enablers = model.requirements.filter(({ kind }) => kind === 'weak-requirement');
  return replay.inquire(`enabled ${model.object.id}`, () =>
    likeliest(
      enablers.map((enabler) => via(enabling(replay, enabler, model), whyNoEntry(setting, enabler, model, bindings))),
    ),
  );
}

export function enabling(replay: Replay, requirement: Model, model: Model): Link {
  const text = `${model.object.name} applies only when its requirement ${requirement.object.name} enables it.`;
  return { text, location: sideOf(replay, requirement, 'right').location };
}

function blocked(replay: Replay, model: Model, { applied }: Clearance): Trail | undefined {
  const entry = applied.find(({ negated, hasForce }) => negated && hasForce);
  return entry && blockedBy(replay, model, entry);
}

export function blockedBy(replay: Replay, model: Model, { by: blocker, from: [input] }: Belief): Trail | undefined {
  if (!(blocker instanceof Model) || input === undefined) return undefined;
  const state = (input.original ?? input).by;
  const trail = ending({
    reason: 'blocked',
    text: `${blocker.object.name} blocks ${model.object.name}, because ${sayClaim(input)} holds.`,
    location: sideOf(replay, blocker, 'right').location,
    related: [
      sideOf(replay, blocker, 'left'),
      ...(state ? [{ text: `the state ${state.object.name}`, location: replay.places.of(state.object) }] : []),
      ...groundsOf(replay, input),
    ],
    nextStep: `Narrow or remove ${blocker.object.name}, or give the agent a way to end its condition.`,
  });
  // A block that was learned has no text to change. It stems from a prediction that failed.
  const { text, location } = trail.cause;
  return (location ? undefined : whyDistrusted(replay, model.object, { text })) ?? trail;
}

function whyNoEntry(setting: Setting, requirement: Model, model: Model, bindings: Bindings): Trail | undefined {
  const { replay, world, span } = setting;
  const fault = whyInactive(replay, requirement.object) ?? wrongCount(replay, requirement);
  if (fault) return fault;
  const wanted = model.code.buildInstance(bindings);
  const known = requirement.newBindings();
  requirement.right.matchPayload(wanted, known, model.reasoner.tolerance);
  const matching = (given: Bindings): Belief[] =>
    world
      .facts(requirement.left.buildPayload(given))
      .filter((fact) => fact.negated === requirement.left.negated && requirement.matchLeft(fact));
  const payload = requirement.left.buildPayload(known);
  const inputs = matching(requirement.newBindings());
  const fitting = inputs.filter((input) => mayMatch(payload, input.payload));
  const entries = (fitting.length > 0 ? fitting : inputs).flatMap((input) =>
    firingsIn(world, requirement, input).map(({ effect }) => effect),
  );
  const entry = nearest(wanted, entries.toReversed(), (each) => each.payload);
  if (entry && mayMatch(wanted, entry.payload)) return outOfStep(replay, requirement, model, bindings, entry);
  const misorder = inputs.length > 0 ? wrongOrder(replay, requirement) : undefined;
  if (misorder) return misorder;
  const [input] = fitting;
  const location = sideOf(replay, requirement, 'left').location;
  const deeper = input
    ? whyNoEffect(setting, requirement, input)
    : whyNoInput(
        replay,
        needOfFact(requirement, { negated: requirement.left.negated, payload: filled(payload) }, location, span),
      );
  return likeliest([deeper, entry && forOtherValues(replay, requirement, model, bindings, entry)]);
}

function forOtherValues(replay: Replay, requirement: Model, model: Model, bindings: Bindings, entry: Belief): Trail {
  const wanted = model.code.buildInstance(bindings);
  return ending(
    {
      reason: 'missing-requirement',
      text: `${requirement.object.name} enables ${model.object.name}, but not as ${say(wanted)}.`,
      location: replay.places.of(payloadOf(patternsOf(requirement.object)[1])),
      nearestMiss: `It gives ${say(entry.payload)}: ${sayDifferences(wanted, entry.payload)}.`,
      related: [
        ...argumentLists(replay, requirement),
        ...assignmentsTo(
          replay,
          model,
          'backward',
          variablesOf(model.template).map(({ index }) => index),
        ),
        sideOf(replay, model, 'left'),
      ],
      nextStep: 'Make the requirement pass the values that the model needs.',
    },
    Weight.NEAR,
  );
}

/** The guards that say when L and the template hold. */
export function timingGuardsOf(replay: Replay, model: Model): Link[] {
  const interval = model.template.filter((part) => hasRole(part, 'ti'));
  const slots = [model.left.afterSlot, model.left.beforeSlot, ...variablesOf(interval).map(({ index }) => index)];
  return assignmentsTo(replay, model, 'backward', slots);
}

function outOfStep(replay: Replay, requirement: Model, model: Model, bindings: Bindings, entry: Belief): Trail {
  const needed = model.left.build(bindings, 1) ?? entry;
  const [after, before] = partsOf(membersOf(partsOf(entry.payload)[1]).at(-1));
  const isInOverlap = needed.afterUs < entry.beforeUs && entry.afterUs < needed.beforeUs;
  const given =
    isInOverlap && after instanceof Timestamp && before instanceof Timestamp
      ? { afterUs: after.us, beforeUs: before.us }
      : entry;
  const shifts = assignmentsTo(
    replay,
    requirement,
    'forward',
    variablesOf(patternsOf(requirement.object)[1] ?? null).map(({ index }) => index),
  );
  const [blamed, ...related] = [...shifts, ...timingGuardsOf(replay, model), sideOf(replay, requirement, 'right')];
  return ending({
    reason: 'no-overlap',
    text: `${requirement.object.name} enables ${model.object.name} ${during(given)}, but it is needed ${during(needed)}.`,
    location: blamed?.location,
    nearestMiss: isInOverlap ? 'The times among its arguments differ.' : sayGap(given, needed),
    related,
    nextStep: 'Make the guards that shift these times agree.',
  });
}
