/** A model's success rate decides whether it stays active, is phased out until its context returns, or is deleted. */
import type { View } from '../executive/view.ts';
import { readControl, roundControl } from '../terms/control.ts';
import { Rating, type Model } from './model.ts';

/** A model that is phased out is rated on its successes only, unless it is on probation. */
export function rate(model: Model, success: boolean): void {
  const { isPhasedOut, isDeleted, reasoner } = model;
  if (isDeleted || (isPhasedOut && !success && !model.isOnProbation)) return;
  // Otherwise an overload would cost the agent the very models that it needs afterwards.
  if (!success && reasoner.executive.scheduler.wasBehind) return;
  const count = model.rating(Rating.COUNT) + 1;
  // In 32-bit floats, as OpenAERA has it: whether a rate reaches a threshold depends on that.
  const hits = Math.fround(Math.fround(roundControl(model.successRate) * (count - 1)) + Number(success));
  const successRate = Math.fround(hits / count);
  const { mdl_inertia_sr_thr, mdl_inertia_cnt_thr } = reasoner.executive.settings;
  const isProven = successRate >= Math.fround(mdl_inertia_sr_thr) && count >= mdl_inertia_cnt_thr;
  // A strong model forgets its record, so that a change of context shows within a few outcomes.
  if (isProven && success && !isPhasedOut) store(model, 1, Math.floor(1 / successRate), 1);
  else store(model, model.rating(Rating.STRENGTH), count, successRate);
  followRate(model, success);
}

/** The success rate is the model's activation, in whichever of its two groups it is good enough for. */
function followRate(model: Model, success: boolean): void {
  const { view, secondaryView, isPhasedOut, reasoner } = model;
  // A countermeasure only puts models to sleep. It must not get one deleted or phased out.
  const isActiveIn = ({ host }: View): boolean => roundControl(model.successRate) > host.own('act_thr');
  const hasChance = reasoner.executive.settings.weak_model_probation && secondaryView && isActiveIn(secondaryView);
  if (isPhasedOut && isActiveIn(view)) phase(model, 'phased-in');
  else if (!isPhasedOut && (success || isActiveIn(view))) view.set('act', model.successRate);
  else if (!success && !model.isStrong && hasChance !== true) reasoner.base.delete(model, 'failed');
  else if (isPhasedOut) secondaryView?.set('act', model.successRate);
  else phase(model, 'phased-out');
}

function store(model: Model, strength: number, count: number, successRate: number): void {
  const { members, id } = model.object;
  members[Rating.PREVIOUS_RATE] = model.successRate;
  members[Rating.STRENGTH] = strength;
  members[Rating.COUNT] = count;
  members[Rating.SUCCESS_RATE] = readControl(successRate);
  model.reasoner.executive.reporter.trace?.({ kind: 'rated', model: id, strength, cnt: count, sr: model.successRate });
}

/** Moves the model's activation from one of its groups to the other, as of their next updates. */
export function phase(model: Model, kind: 'phased-in' | 'phased-out'): void {
  model.view.set('act', kind === 'phased-in' ? model.successRate : 0);
  model.secondaryView?.set('act', kind === 'phased-in' ? 0 : model.successRate);
  model.reasoner.executive.reporter.trace?.({ kind, model: model.object.id });
}
