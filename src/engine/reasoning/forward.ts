/** Forward chaining from real facts and from predictions. */
import { isOver } from '../terms/claim.ts';
import type { Bindings } from '../terms/evaluate.ts';
import type { Belief } from './belief.ts';
import { feedsItself, joinCascade } from './cascade.ts';
import { fire, instanceOf, isSameEffect, type Firing } from './firing.ts';
import { Model } from './model.ts';
import { Prediction } from './prediction.ts';
import { checkRequirements, type Clearance, type Grant } from './requirements.ts';
import type { State } from './state.ts';
import type { World } from './world.ts';

/** What an input has made a model predict. However often entries arrive, each effect is predicted and rated once. */
export interface Fired {
  readonly effect: Belief;
  readonly prediction: Prediction | undefined;
  readonly isSilent: boolean;
  /** Kept only in a compacted path. */
  readonly firing?: Firing | undefined;
}

export function assembleState(state: State, input: Belief): void {
  const { knowledge, host, executive } = state.reasoner;
  if (input.cascade?.isOpen === false) return;
  const world = executive.settings.chained_predictions ? knowledge : factsOnly(knowledge);
  const instances = state.instancesWith(input, world);
  for (let i = 0; i < instances.length; i++) {
    const instance = instances[i]!;
    if (instance.confidence > host.slnThr && joinCascade(state, instance)) publishInstance(state, instance);
  }
}

function publishInstance(state: State, instance: Belief): void {
  const { publisher, host, secondaryHost, executive } = state.reasoner;
  executive.witness?.(state.sighting('matched', state.bindingsOf(instance), instance.from, instance));
  const object = publisher.announce(instance);
  if (instance.footing === 'predicted')
    return publisher.inject(object, instance.confidence, publisher.lifetimeOf(instance));
  publisher.inject(object, 1, publisher.updatesUntil(instance.beforeUs, host));
  for (const group of state.outputGroups) if (group !== host) publisher.inject(object, 1, 1, group);
  if (secondaryHost && !object.viewIn(secondaryHost)) {
    publisher.inject(object, 1, publisher.updatesUntil(instance.beforeUs, secondaryHost), secondaryHost);
  }
}

function factsOnly(world: World): World {
  return {
    facts: (payload) => world.facts(payload).filter(({ footing }) => footing === 'real'),
    entries: (model, instance) => world.entries(model, instance),
  };
}

/** @returns whether the input matched L with the right sign */
export function predictFrom(model: Model, input: Belief): boolean {
  const bindings = input.negated === model.left.negated ? model.matchLeft(input) : undefined;
  if (bindings === undefined) return false;
  if (input.footing !== 'real' && input.cascade?.isOpen === false) return true;
  const { knowledge, nowUs } = model.reasoner;
  const clearance = checkRequirements(model, bindings, knowledge, nowUs);
  const isAllowed = clearance.granted.length > 0 && model.isActive;
  if (input.footing !== 'real' && (!isAllowed || feedsItself(model, input))) return true;
  const firings = fire(model, input, grantsOf(model, clearance, bindings));
  for (let i = 0; i < firings.length; i++) {
    const firing = firings[i]!;
    model.lastMatchUs = nowUs;
    if (model.isRequirement) handOver(firing, isAllowed);
    else if (firing.effect.beforeUs > nowUs) predict(firing, clearance, isAllowed);
  }
  return true;
}

/** A model that is held back still predicts in silence if it can, to find out whether it would have been right. */
function grantsOf(model: Model, { granted, overruled, tentative }: Clearance, bindings: Bindings): readonly Grant[] {
  if (granted.length > 0) return granted;
  if (overruled.length > 0) return overruled;
  return tentative.length > 0 || model.template.length > 0
    ? tentative
    : [{ bindings, entry: undefined, overrode: false }];
}

/** Whether the firing is new. If it only makes a silent prediction heard, it replaces that. */
function isNews({ model, input, effect }: Firing, isSilent: boolean): boolean {
  const earlier = input.fired?.findLast(
    (fired) => fired.effect.by === model && isSameEffect(model, fired.effect, effect),
  );
  if (earlier === undefined) return true;
  if (!earlier.isSilent || isSilent) return input.footing !== 'real' && !earlier.effect.isValid;
  earlier.prediction?.withdraw();
  return true;
}

/** A requirement's result goes to its target as an entry. It is neither injected nor monitored. */
function handOver(firing: Firing, hasForce: boolean): void {
  const { model, input, effect: entry } = firing;
  const { publisher, knowledge, executive, goals } = model.reasoner;
  const { target } = model;
  if (target === undefined || !isNews(firing, !hasForce) || (hasForce && !joinCascade(model, entry))) return;
  (input.fired ??= []).push({ effect: entry, prediction: undefined, isSilent: !hasForce });
  entry.hasForce = hasForce;
  executive.witness?.(model.sighting('required', firing.bindings, entry.from, entry));
  const object = publisher.announce(entry);
  entry.marker = publisher.mark(
    model,
    executive.objects.inlineFact(instanceOf(firing)),
    [input.object ?? null],
    object,
  );
  knowledge.add(entry);
  if (entry.negated || !hasForce) return;
  // As a job of its own, so that strong entries from the same input are in before the target fires.
  model.reasoner.later(target, () => {
    goals.wake(target);
    refire(target, entry);
  });
}

/** An input may have come before the entry that enables the model for it. */
function refire(model: Model, entry: Belief): void {
  const { knowledge, tolerance, nowUs } = model.reasoner;
  if (model.kind === 'top-level' || !(model.isActive || model.isPhasedOut) || entry.afterUs > nowUs) return;
  const bindings = model.newBindings();
  if (!model.code.matchInstance(entry.payload, bindings, tolerance)) return;
  const inputs = knowledge.facts(model.left.buildPayload(bindings));
  for (let i = 0; i < inputs.length; i++) {
    const input = inputs[i]!;
    if (!isOver(input, nowUs) && input.by !== model) predictFrom(model, input);
  }
}

function predict(firing: Firing, { applied }: Clearance, isAllowed: boolean): void {
  const { model, input, effect, grant } = firing;
  const { host, executive, knowledge, shortcuts } = model.reasoner;
  const isSilent = !isAllowed || effect.confidence <= host.slnThr || !model.isInRange(grant.bindings);
  const isReal = input.footing === 'real';
  if ((isSilent && !isReal) || (!isSilent && knowledge.isOutweighed(effect)) || !isNews(firing, isSilent)) return;
  if (!isSilent && !joinCascade(model, effect)) return;
  executive.witness?.(model.sighting('predicted', firing.bindings, effect.from, effect));
  const prediction = isReal ? new Prediction(firing, instanceOf(firing), applied, isSilent) : undefined;
  const generator = isSilent ? undefined : model.generator?.verified();
  (input.fired ??= []).push({ effect, prediction, isSilent, firing: generator && firing });
  if (generator) generator.predict(firing, prediction?.instance);
  else publish(firing, prediction?.instance ?? instanceOf(firing), isSilent);
  if (shortcuts && input.source === 'predicted' && input.by instanceof Model) shortcuts.couple(input.by, model);
}

function publish({ model, input, effect, grant }: Firing, instance: Belief, isSilent: boolean): void {
  const { publisher } = model.reasoner;
  const object = publisher.announce(effect, { silent: isSilent });
  if (isSilent) return;
  const instanceObject = publisher.announce(instance);
  publisher.inject(object, effect.confidence, publisher.lifetimeOf(effect));
  publisher.inject(instanceObject, 1, 1);
  if (input.footing !== 'real') return;
  const inputs = [input.object ?? null, ...(grant.entry?.marker ? [grant.entry.marker] : [])];
  effect.marker = publisher.mark(model, instanceObject, inputs, object);
}
