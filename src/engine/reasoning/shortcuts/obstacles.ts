/** What keeps models from handing their results straight to each other. Each check is a few look-ups in an index. */
import type { Group } from '../../executive/group.ts';
import type { StandardClass } from '../../terms/classes.ts';
import { Expression, Wildcard, type Value } from '../../terms/value.ts';
import type { RestorationReason } from '../../trace/compaction.ts';
import type { Belief } from '../belief.ts';
import { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import type { Schema } from '../schema.ts';

export function obstacleOn(path: readonly Model[]): RestorationReason | undefined {
  if (path.some(({ isDeleted }) => isDeleted)) return 'removed';
  if (path.some(({ isActive }) => !isActive)) return 'inactive';
  return path.every((model, i) => isPrivate(model) && isOnlyWay(model, path[i + 1])) ? undefined : 'shared';
}

/** It changes whenever a program starts that could see anything of these models. */
export function audienceVersion(groups: readonly Group[]): number {
  let version = 0;
  for (const { programs } of groups) version += programs.additions;
  return version;
}

/** Other groups, and the markers of new objects, show everything that is injected. */
export function isExposed(host: Group): boolean {
  return host.viewers.length > 0 || host.get('ntf_new') === 1;
}

/** Whether a program could get hold of the `success` of one of its predictions. */
export function isOutcomeRead(model: Model): boolean {
  const { reasoner, outputGroups } = model;
  const outcome = around(reasoner, 'success', around(reasoner, 'fact', around(reasoner, 'pred', Wildcard.ONE)));
  return (
    outputGroups.some((group) => isExposed(group) || group === reasoner.host) ||
    (['fact', '|fact'] as const).some((sign) => isReadInOutput(model, around(reasoner, sign, outcome)))
  );
}

/** Who could match a prediction: states, models or programs that work on it, only top-level models, or nobody. */
export function audienceOf({ causes, host }: Reasoner, { payload, object }: Belief): 'workers' | 'drives' | 'nobody' {
  const takers = causes.find(payload);
  const isTaken = takers.some(({ schema }) => !(schema instanceof Model) || schema.kind !== 'top-level');
  if (isTaken || (object && host.programs.find(object).length > 0)) return 'workers';
  return takers.length > 0 ? 'drives' : 'nobody';
}

/** It lies on one path only, and nothing matches its `imdl` or its `mk.rdx`. */
function isPrivate(model: Model): boolean {
  const { reasoner } = model;
  const { host } = reasoner;
  if (model.isRequirement || model.kind === 'top-level' || isExposed(host)) return false;
  if (consumersOf(reasoner, effectOf(model)).filter(isChaining).length > 1) return false;
  if (model.kind === 'causal' && producersOf(reasoner, causeOf(model)).length > 1) return false;
  const instance = model.anyInstance;
  const fact = around(reasoner, 'fact', instance);
  if (consumersOf(reasoner, instance).length > 0 || isMatched(host, fact)) return false;
  if (isMatched(host, around(reasoner, 'fact', around(reasoner, 'pred', fact)))) return false;
  return !isReadInOutput(model, around(reasoner, 'mk.rdx', fact));
}

/** The auto-focus is offered everything, and has no use for markers. */
function isReadInOutput({ outputGroups }: Model, outline: Value): boolean {
  return outputGroups.some(({ programs }) =>
    programs.findAny(outline).some(({ subject }) => subject?.cls.role === 'ipgm'),
  );
}

/** Only `consumer` takes the predictions of `producer`, and only `producer` the goals of `consumer`. */
function isOnlyWay(producer: Model, consumer: Model | undefined): boolean {
  if (consumer === undefined) return true;
  if (consumer.kind !== 'causal' || consumer === producer) return false;
  const { reasoner } = producer;
  const [effect, cause] = [effectOf(producer), causeOf(consumer)];
  const sign = producer.right.negated ? '|fact' : 'fact';
  const isSeen = (wrapper: 'pred' | 'goal', payload: Value): boolean =>
    isMatched(reasoner.host, around(reasoner, 'fact', around(reasoner, wrapper, around(reasoner, sign, payload))));
  return (
    consumersOf(reasoner, effect).every((schema) => schema === consumer) &&
    producersOf(reasoner, cause).every((schema) => schema === producer) &&
    !isSeen('pred', effect) &&
    !isSeen('goal', cause)
  );
}

function isChaining(schema: Schema): boolean {
  return schema instanceof Model && schema.kind === 'causal';
}

function causeOf(model: Model): Value {
  return model.left.buildPayload(model.newBindings());
}

function effectOf(model: Model): Value {
  return model.right.buildPayload(model.newBindings());
}

function consumersOf({ causes }: Reasoner, payload: Value): Schema[] {
  const schemas = causes.find(payload).map(({ schema }) => schema);
  return schemas.filter((schema) => !(schema instanceof Model) || matches(schema, 'left', payload));
}

function producersOf({ effects }: Reasoner, payload: Value): Schema[] {
  const schemas = effects.find(payload).map(({ schema }) => schema);
  return schemas.filter((schema) => schema instanceof Model && matches(schema, 'right', payload));
}

/** The index does not tell numbers apart. */
function matches(model: Model, side: 'left' | 'right', payload: Value): boolean {
  return model[side].matchPayload(payload, model.newBindings(), model.reasoner.tolerance);
}

function isMatched({ programs }: Group, outline: Value): boolean {
  return programs.findAny(outline).length > 0;
}

/** An object of which only the first member is known. */
function around({ executive }: Reasoner, name: StandardClass, first: Value): Value {
  return new Expression(executive.objects.classNamed(name), [first, Wildcard.REST]);
}
