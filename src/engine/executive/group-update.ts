/**
 * A group's periodic update.
 *
 * Invariant: the outcome is that of visiting every view, though only the views in `Group.due` and those that end are
 * touched. Guarded by group-update.test.ts, which compares it with a group that visits them all.
 */
import { WORK_COSTS } from '../settings/work-costs.ts';
import { roundControl } from '../terms/control.ts';
import { sortByOrder } from '../terms/pattern-index.ts';
import type { Executive } from './executive.ts';
import { FreshViews } from './fresh-views.ts';
import type { Group } from './group.ts';
import { notifyOfChanges, notifyOfView, rememberValues, isWatched } from './notifications.ts';
import { Requests } from './requests.ts';
import { propagateSaliency } from './saliency.ts';
import { Sync, type View } from './view.ts';

const DECAY_OF_THRESHOLD = 1;

/** The time between a group's updates, or 0 if it has none. */
export function periodOf(executive: Executive, group: Group): number {
  const upr = Math.floor(group.numbers.upr);
  return upr > 0 && upr !== Infinity ? upr * executive.settings.base_period : 0;
}

/** Updates fall on multiples of the period, whenever the group was made. */
export function scheduleUpdate(executive: Executive, group: Group): void {
  const periodUs = periodOf(executive, group);
  if (periodUs === 0 || group.nextUpdateUs !== undefined) return;
  const dueUs = (Math.floor(executive.nowUs / periodUs) + 1) * periodUs;
  group.nextUpdateUs = dueUs;
  executive.scheduler.schedule(dueUs, () => {
    executive.meter.enter?.({ activity: 'update', group });
    updateGroup(executive, group, dueUs);
    executive.meter.leave?.();
  });
}

function updateGroup(executive: Executive, group: Group, dueUs: number): void {
  const { memory } = executive;
  if (group.views.length === 0 && group !== executive.root) memory.kill(group);
  if (group.dead) return;
  const wasOpen = group.isOpen;
  const decayRate = advanceDecay(group);
  group.applyRequests();
  const views = beginUpdate(group, decayRate !== 0);
  group.lastUpdatedOrder = memory.viewCount;
  memory.observer?.groupUpdated(group);
  // A group that opens offers its salient views, as if they had just crossed the threshold.
  if (group.isOpen && !wasOpen) for (const view of views) view.salient = false;

  const woken: View[] = [];
  for (let i = 0; i < views.length; i++) if (updateView(executive, views[i]!, decayRate, dueUs)) woken.push(views[i]!);
  if (group.fresh.all.length > 0) offerFresh(executive, group);
  if (woken.length > 0) startTimers(woken);
  scheduleUpdate(executive, group);
  notifyOfChanges(executive, group, 'sln');
  notifyOfChanges(executive, group, 'act');
}

function offerFresh({ memory }: Executive, group: Group): void {
  const fresh = group.fresh.all.sort((a, b) => a.ijtUs - b.ijtUs).slice();
  for (const view of fresh) memory.copyToViewers(view);
  for (const view of fresh) memory.offer(view);
}

/** @returns the views that this update must look at, in order of entry */
function beginUpdate(group: Group, isDecaying: boolean): View[] {
  const { due, allDue, endings } = group;
  const ending = endings.take(++group.updates);
  group.fresh = new FreshViews();
  if (due.size > 0) group.due = new Set();
  group.allDue = false;
  group.nextUpdateUs = undefined;
  if (allDue || isDecaying) return [...group.hosted];
  if (due.size === 0) return sortByOrder(ending);
  for (const view of ending) due.add(view);
  return sortByOrder([...due]);
}

export function startTimers(views: readonly View[]): void {
  const timers = views.flatMap((view) => view.controller?.timer ?? []);
  for (const timer of timers.sort((a, b) => a.rank - b.rank)) timer.start();
}

/** @returns the share of its saliency by which each view decays in this update */
function advanceDecay(group: Group): number {
  const { dcy_prd: periods, dcy_tgt: target, dcy_per: share } = group.numbers;
  const rate = periods === 0 ? 0 : Math.fround(share / periods);
  if (rate !== group.decay.rate || target !== group.decay.target) group.decay = { rate, target, updatesLeft: periods };
  if (rate === 0 || (group.decay.updatesLeft <= 0 && group.get('dcy_auto') !== 1)) return 0;
  group.decay.updatesLeft--;
  if (target !== DECAY_OF_THRESHOLD) return rate;
  group.requests.add('sln_thr', group.own('sln_thr') * rate);
  return 0;
}

/** @returns whether the view's controller woke */
function updateView(executive: Executive, view: View, decayRate: number, dueUs: number): boolean {
  const { host, levelName } = view;
  if (view.ended) return false;
  if (!view.object.isForShow) executive.meter.spend(WORK_COSTS.view);
  if (view.ijtUs >= dueUs) {
    host.due.add(view);
    return false;
  }
  if (decayRate !== 0) (view.requests ??= new Requests()).add('sln', view.sln * decayRate);
  const { requests } = view;
  view.requests = undefined;
  const resChange = requests?.mean('res');
  const res = roundControl(view.resilience + (resChange ?? 0));
  if (!(res > 0)) {
    executive.memory.end(view);
    return false;
  }
  if (resChange !== undefined) executive.memory.resetResilience(view, res);

  rememberValues(view);
  updateSaliency(executive, view, requests?.apply('sln', view.sln) ?? view.sln);
  if (requests && levelName) view.level = requests.apply(levelName, view.level);
  if (requests) executive.memory.observer?.viewChanged(view);
  notifyOfView(executive, view);
  if (isWatched(view)) host.due.add(view);
  return executive.memory.applyLevel(view);
}

function updateSaliency(executive: Executive, view: View, sln: number): void {
  const { host, sync, isHeld, salient: wasSalient } = view;
  const change = sln - view.sln;
  view.sln = sln;
  view.salient = host.isSalient && sln > host.slnThr;
  if (change !== 0 && host.isOpen) propagateSaliency(executive, view, change);
  if (!view.salient || view.isNotification) return;
  if (isHeld) {
    view.ijtUs = executive.nowUs;
    host.due.add(view);
  }
  if (isHeld || (!wasSalient && (sync === Sync.ONCE || sync === Sync.PERIODIC))) host.fresh.all.push(view);
}
