/** Why a program instance, state or model does not run at all. */
import type { Group } from '../../executive/group.ts';
import type { MemoryObject } from '../../executive/object.ts';
import type { View } from '../../executive/view.ts';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { Model } from '../../reasoning/model.ts';
import { instantiated } from '../../reasoning/schema.ts';
import { readControl } from '../../terms/control.ts';
import { membersOf, type Value } from '../../terms/value.ts';
import type { EventOf } from '../../trace/event.ts';
import type { Link } from './answer.ts';

import { whyLetDown } from './letdown.ts';
import { underRaised } from './overload.ts';
import type { Replay } from './replay.ts';
import { ending, likeliest, via, Weight, type Trail } from './trail.ts';
import { say, time } from './words.ts';

export function patternsOf(schema: MemoryObject): readonly Value[] {
  return membersOf(schema.members[1]);
}

export function requirementsOn(replay: Replay, model: MemoryObject): MemoryObject[] {
  return replay.objectsOf('mdl').filter((other) => instantiated(payloadOf(patternsOf(other)[1])) === model);
}

/** Nothing, if it runs; and if `group` is given, there. */
export function whyInactive(replay: Replay, object: MemoryObject, group?: Group): Trail | undefined {
  const [view] = replay.history.actors.get(object) ?? [];
  const { name } = object;
  const location = replay.places.view(object, view?.host);
  if (view === undefined) {
    const nextStep = `Give it a view in ${group?.name ?? 'the group that its inputs reach'}.`;
    return ending({
      reason: 'no-view',
      text: `${name} has no view in any group, so it never runs.`,
      location,
      nextStep,
    });
  }
  if (group && !replay.history.actors.get(object)?.some(({ host, order }) => host === group && order > 0)) {
    const text = `${name} lives in ${view.host.name}, but it is needed in ${group.name}.`;
    return ending({ reason: 'other-group', text, location, nextStep: `Move its view to ${group.name}.` });
  }
  const fate = replay.chronicle.fates.get(object.id);
  if (fate) return whyDeleted(replay, object, fate);
  return whyAsleep(replay, view);
}

export function whyAsleep(replay: Replay, view: View): Trail | undefined {
  const { object, host } = view;
  const location = replay.places.view(object, host);
  if (view.running) return undefined;
  if (!host.isOpen) return closedGroup(replay, host);
  const schema = replay.schemaOf(object);
  // A model that failed keeps its success rate as its activation, which is then not the author's to raise.
  const isSetAside = view.level === 0 || replay.chronicle.letdowns.has(object.id);
  if (schema instanceof Model && schema.isPhasedOut && isSetAside) {
    const text = `${object.name} has been phased out, with a success rate of ${say(schema.successRate)}.`;
    const nextStep = 'It returns once its silent predictions hold. If it was only idle, raise primary_thz.';
    return (
      whyDistrusted(replay, object, { text, location }) ?? ending({ reason: 'phased-out', text, location, nextStep })
    );
  }
  const cut = underRaised(replay, host, 'act_thr', view.level, object.name);
  if (cut) return cut;
  const [act, threshold] = [readControl(view.level), readControl(host.get('act_thr'))];
  return ending({
    reason: 'activation',
    text: `${object.name} has activation ${say(act)} in ${host.name}, and needs more than ${say(threshold)}.`,
    location,
    nearestMiss: shortfall(act, threshold),
    related: [thresholdOf(replay, host)],
    nextStep: `Raise its activation above ${say(threshold)}, or lower the act_thr of ${host.name}.`,
  });
}

export function shortfall(value: number, threshold: number): string {
  return value === threshold
    ? 'It equals the threshold, and must exceed it.'
    : `It is ${say(threshold - value)} short.`;
}

export function thresholdOf({ places }: Replay, group: Group): Link {
  return { text: `the thresholds of ${group.name}`, location: places.of(group) };
}

export function closedGroup({ places }: Replay, group: Group): Trail {
  const [value, threshold] = group.isSalient ? (['c_act', 'c_act_thr'] as const) : (['c_sln', 'c_sln_thr'] as const);
  const [has, needs] = [value, threshold].map((name) => say(readControl(group.get(name))));
  return ending({
    reason: 'activation',
    text: `Nothing runs in ${group.name}: its ${value} is ${has}, and must be more than ${needs}.`,
    location: places.of(group),
    nextStep: `Raise its ${value}, or lower its ${threshold}.`,
  });
}

export function whyDistrusted(replay: Replay, model: MemoryObject, link: Link): Trail | undefined {
  const letdown = replay.chronicle.letdowns.get(model.id);
  const trail = letdown && replay.inquire(`letdown ${model.id}`, () => whyLetDown(replay, letdown));
  return trail && via(link, { ...trail, weight: Weight.DEFECT });
}

const DELETIONS: Readonly<Record<EventOf<'deleted'>['reason'], readonly [why: string, nextStep: string]>> = {
  failed: ['its predictions failed', 'Correct the model, or give it a strength of 1 so that it is only phased out.'],
  idle: ['nothing matched it for too long', 'Raise primary_thz and secondary_thz.'],
  orphaned: ['it has a template and no requirement to fill it', 'Add a model with its imdl on the right side.'],
  'depends-on-deleted': ['it names a state or model that was deleted', 'Keep that one alive.'],
  'view-ended': ['its view ran out of resilience', 'Give the view a resilience of forever.'],
  revised: ['the law extractor found a better rule', 'Ask about the model that took its place.'],
};

function whyDeleted(replay: Replay, object: MemoryObject, { reason, atUs }: EventOf<'deleted'>): Trail {
  const [why, nextStep] = DELETIONS[reason];
  const location = reason === 'view-ended' ? replay.places.view(object) : replay.places.of(object);
  const link = { text: `${object.name} was deleted at ${time(atUs)}, because ${why}.`, location };
  const named = patternsOf(object).flatMap(
    (pattern) => replay.schemaOf(instantiated(payloadOf(pattern)))?.object ?? [],
  );
  const behind = reason === 'orphaned' ? requirementsOn(replay, object) : reason === 'depends-on-deleted' ? named : [];
  const host = replay.schemaOf(object)?.view.host;
  const deeper = replay.inquire(`deleted ${object.id}`, () =>
    likeliest(behind.map((other) => whyInactive(replay, other, host))),
  );
  if (deeper) return via(link, deeper);
  const distrust = reason === 'failed' ? whyDistrusted(replay, object, link) : undefined;
  // What went with this one is no better a lead than this one is.
  const weight = reason === 'depends-on-deleted' ? Weight.DEAD_END : undefined;
  return (
    distrust ?? ending({ ...link, reason: reason === 'orphaned' ? 'missing-requirement' : 'deleted', nextStep }, weight)
  );
}
