/** Why a drive was never raised, or why no model took up a drive or goal that was. */
import type { MemoryObject } from '../../executive/object.ts';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { Model } from '../../reasoning/model.ts';
import type { Reasoner } from '../../reasoning/reasoner.ts';
import type { Claim } from '../../terms/claim.ts';
import { Expression, hasRole, partsOf, Wildcard, type Value } from '../../terms/value.ts';
import type { Sliced } from '../sliced.ts';
import { isDrive, type Attempt } from './chronicle.ts';
import { whyGuardsFail } from './code-faults.ts';
import { mayMatch } from './difference.ts';
import { fromTakers } from './faculties.ts';
import { sideOf, whyUnsure } from './firing-faults.ts';
import type { Span } from './history.ts';
import { patternsOf, whyInactive } from './inactivity.ts';
import { notSalient, whyNoInput } from './missing-input.ts';
import { intervalOf, whyNoPlan } from './planless.ts';
import { feedersOf, viewOf } from './producers.ts';
import type { Replay } from './replay.ts';
import { ending, likeliest, via, type Trail } from './trail.ts';
import { during, say, sayClaim } from './words.ts';

export function driveOf(model: MemoryObject): Value | undefined {
  const payload = payloadOf(patternsOf(model)[1]);
  return hasRole(payload, 'ent') ? payload : undefined;
}

/** No top-level model made a goal of it, or it is a plain goal. */
export function* whyNotTaken(replay: Replay, attempt: Attempt): Sliced<Trail> {
  const { view, target } = attempt;
  const location = intervalOf(replay, attempt);
  if (!view.salient && view.sln <= view.host.slnThr)
    return notSalient(replay, { object: view.object, view, sln: view.sln });
  const actor = partsOf(view.object.members[0])[1];
  if (actor !== replay.executive.objects.labelled('self')) {
    const text = `The actor of the goal is ${say(actor)}, and models pursue only the goals of self.`;
    return ending({
      reason: 'no-input',
      text,
      location: replay.places.of(view.object.members[0]),
      nextStep: 'Make self its actor.',
    });
  }
  if (!isDrive(attempt)) {
    const reasoner = reasonerFor(replay, attempt);
    return reasoner
      ? yield* whyNoPlan(replay, { attempt, target, reasoner, schema: undefined, location })
      : astray(replay, attempt, 'any model');
  }
  if (
    replay.executive.objects.definitions.some(
      (each) => each === target.payload && replay.chronicle.mutedDrives.has(each.id),
    )
  ) {
    return ending({
      reason: 'muted',
      text: `The drive ${sayClaim(target)} has been muted.`,
      location,
      nextStep: 'Unmute it.',
    });
  }
  const topLevel = replay.objectsOf('mdl').filter((model) => driveOf(model) !== undefined);
  const trails: (Trail | undefined)[] = fromTakers(replay, target.payload);
  for (const object of topLevel.filter((model) => driveOf(model) === target.payload))
    trails.push(yield* whyPassedOver(replay, attempt, object));
  const related = topLevel.map((model) => ({
    text: `${model.name} serves ${say(driveOf(model))}`,
    location: replay.places.of(patternsOf(model)[1]),
  }));
  const text = `No model has the drive ${sayClaim(target)} on its right side.`;
  return (
    likeliest(trails) ??
    ending({
      reason: 'no-model',
      text,
      location,
      related,
      nextStep: 'Add a top-level model that says what would satisfy it.',
    })
  );
}

function reasonerFor(replay: Replay, { view }: Attempt): Reasoner | undefined {
  const reasoners = new Set(replay.objectsOf('mdl').flatMap((model) => replay.schemaOf(model)?.reasoner ?? []));
  return [...reasoners].find(({ host }) => feedersOf(replay, host).has(view.host));
}

function astray(replay: Replay, { view, target }: Attempt, whom: string, related?: Trail['chain']): Trail {
  const text = `${sayClaim(target)} is raised in ${view.host.name}, from where it does not reach ${whom}.`;
  const { location } = viewOf(replay, { object: view.object, view });
  return ending({
    reason: 'other-group',
    text,
    location,
    related,
    nextStep: 'Raise it in the group where the models live.',
  });
}

function* whyPassedOver(replay: Replay, attempt: Attempt, object: MemoryObject): Sliced<Trail | undefined> {
  const { target: drive, view } = attempt;
  const model = replay.schemaOf(object);
  const asleep = whyInactive(replay, object);
  if (asleep || !(model instanceof Model)) return asleep;
  const { reasoner } = model;
  if (!feedersOf(replay, reasoner.host).has(view.host)) {
    const own = { text: `the view of ${object.name}`, location: replay.places.view(object, reasoner.host) };
    const trail = astray(replay, attempt, `${object.name} in ${reasoner.host.name}`, [own]);
    const isWithOthers = reasonerFor(replay, attempt) !== undefined;
    return isWithOthers ? whyInactive(replay, object, view.host) : trail;
  }
  const bindings = model.matchRight(drive) ?? model.newBindings();
  const fault = whyUnsure(replay, model, drive.confidence) ?? whyGuardsFail(replay, model, 'backward', bindings, []);
  if (fault) return fault;
  model.code.backward.run(bindings, replay.executive);
  const target: Claim | undefined = model.left.build(bindings, drive.confidence);
  const { location } = sideOf(replay, model, 'left');
  if (target === undefined) {
    const text = `Nothing gives the left side of ${object.name} its times.`;
    return ending({
      reason: 'unbound-value',
      text,
      location,
      related: [sideOf(replay, model, 'right')],
      nextStep: 'Use the same time variables on both sides.',
    });
  }
  const link = {
    text: `${object.name} wants ${sayClaim(target)} ${during(target)}, and a fact already rules that out.`,
    location,
  };
  return via(link, yield* whyNoPlan(replay, { attempt, target, reasoner, schema: model, location }));
}

/** For a drive that nothing raised in a span. */
export function whyNotRaised(replay: Replay, entity: MemoryObject, span: Span): Trail | undefined {
  const { objects } = replay.executive;
  const served = replay.objectsOf('mdl').find((model) => driveOf(model) === entity);
  const group = replay.schemaOf(served)?.view.host ?? [...objects.groups].find(({ label }) => label === 'primary');
  const wrap = (role: 'fact' | 'goal', inner: Value): Value =>
    new Expression(objects.classNamed(role), [inner, Wildcard.REST]);
  const wanted = wrap('fact', wrap('goal', wrap('fact', entity)));
  const location = replay.places.of(served ? patternsOf(served)[1] : entity);
  const need = { who: served?.name ?? entity.name, wanted, span, location, view: { text: '' }, isProgram: false };
  return group && whyNoInput(replay, { ...need, group, takes: (object) => mayMatch(wanted, object) });
}
