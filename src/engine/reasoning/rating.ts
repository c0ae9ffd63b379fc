/** A model's success rate decides whether it stays active, is phased out until its context returns, or is deleted. */
import { readControl, roundControl } from '../terms/control.ts';
import { Rating, type Model } from './model.ts';

/** A model that is phased out is rated on its successes only. */
export function rate(model: Model, success: boolean): void {
  const { isPhasedOut, isDeleted, reasoner } = model;
  if (isDeleted || (isPhasedOut && !success)) return;
  const count = model.rating(Rating.COUNT) + 1;
  // In 32-bit floats, as OpenAERA has it: whether a rate reaches a threshold depends on that.
  const hits = Math.fround(Math.fround(roundControl(model.successRate) * (count - 1)) + Number(success));
  const successRate = Math.fround(hits / count);
  const { mdl_inertia_sr_thr, mdl_inertia_cnt_thr } = reasoner.executive.settings;
  const isProven =
    success && !isPhasedOut && successRate >= Math.fround(mdl_inertia_sr_thr) && count >= mdl_inertia_cnt_thr;
  // A strong model forgets its record, so that a change of context shows within a few outcomes.
  if (isProven) store(model, 1, Math.floor(1 / successRate), 1);
  else store(model, model.rating(Rating.STRENGTH), count, successRate);

  const isGoodEnough = roundControl(successRate) > model.view.host.get('act_thr');
  if (isPhasedOut) return isGoodEnough ? phase(model, 'phased-in') : model.secondaryView?.set('act', successRate);
  if (success || isGoodEnough) model.view.set('act', model.successRate);
  else if (model.isStrong) phase(model, 'phased-out');
  else reasoner.base.delete(model, 'failed');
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
