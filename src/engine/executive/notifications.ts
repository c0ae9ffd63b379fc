/** The markers by which a group tells its notification groups what happens to its views. */
import type { StandardClass } from '../terms/classes.ts';
import { readControl } from '../terms/control.ts';
import type { Value } from '../terms/value.ts';
import type { Executive } from './executive.ts';
import type { Group } from './group.ts';
import type { View, Watch } from './view.ts';

type Watched = 'sln' | 'act';

export function notify(executive: Executive, group: Group, marker: StandardClass, ...members: Value[]): void {
  const hosts = group.notificationGroups;
  if (hosts.length === 0) return;
  const object = executive.objects.make(marker, ...members);
  // As in OpenAERA, what a group tells of its views has a `psln_thr` of 0.
  if (marker !== 'mk.rdx') object.members[members.length] = 0;
  for (const host of hosts) executive.memory.injectNotification(object, host, group);
}

function watchOf(view: View, control: Watched): Watch {
  view.watches ??= {};
  view.watches[control] ??= { streak: 0, atLastLook: view.valueOf(control) };
  return view.watches[control];
}

/** −1 below the low threshold; failing that, 1 above the high one; else 0. */
function extremeOf(view: View, control: Watched): number {
  const { numbers } = view.host;
  const value = view.valueOf(control);
  if (value < (control === 'sln' ? numbers.low_sln_thr : numbers.low_act_thr)) return -1;
  return value > (control === 'sln' ? numbers.high_sln_thr : numbers.high_act_thr) ? 1 : 0;
}

/** Whether the next update must look at the view even if nothing changes it. */
export function isWatched(view: View): boolean {
  if (view.isNotification) return false;
  const isExtreme = extremeOf(view, 'sln') !== 0 || (view.levelName === 'act' && extremeOf(view, 'act') !== 0);
  const mayRunLow = view.res !== Infinity && view.host.numbers.low_res_thr > 0;
  return (isExtreme || mayRunLow) && view.host.notificationGroups.length > 0;
}

function changeThreshold({ numbers }: Group, control: Watched): number {
  return control === 'sln' ? numbers.sln_chg_thr : numbers.act_chg_thr;
}

/** Call before an update changes the view, so that the change can be told later. */
export function rememberValues(view: View): void {
  if (view.isNotification) return;
  if (changeThreshold(view.host, 'sln') !== 1) watchOf(view, 'sln');
  if (view.levelName === 'act' && changeThreshold(view.host, 'act') !== 1) watchOf(view, 'act');
}

/** Call once for each update that looks at the view. */
export function notifyOfView(executive: Executive, view: View): void {
  const { host, object } = view;
  if (view.isNotification) return;
  if (view.resilience < host.numbers.low_res_thr) notify(executive, host, 'mk.low_res', object);
  notifyOfExtreme(executive, view, 'sln');
  if (view.levelName === 'act') notifyOfExtreme(executive, view, 'act');
}

function notifyOfExtreme(executive: Executive, view: View, control: Watched): void {
  const { host, object } = view;
  const extreme = extremeOf(view, control);
  if (extreme === 0 && view.watches === undefined) return;
  const watch = watchOf(view, control);
  watch.streak = Math.sign(watch.streak) === extreme ? watch.streak + extreme : extreme;
  if (extreme === 0 || Math.abs(watch.streak) !== Math.floor(host.get(`${control}_ntf_prd`))) return;
  watch.streak = 0;
  notify(executive, host, `mk.${extreme > 0 ? 'high' : 'low'}_${control}`, object);
}

/** With a period of P, a group looks for changes at update P and then at every (P + 1)th. */
export function notifyOfChanges(executive: Executive, group: Group, control: Watched): void {
  const threshold = changeThreshold(group, control);
  if (threshold === 1) return;
  const period = Math.floor(group.get(`${control}_chg_prd`));
  if (group.updates % (period + 1) !== period) return;
  for (const view of group.hosted) {
    const watch = view.watches?.[control];
    if (watch === undefined) continue;
    const change = readControl(view.valueOf(control)) - readControl(watch.atLastLook);
    watch.atLastLook = view.valueOf(control);
    if (readControl(Math.abs(change)) <= readControl(threshold)) continue;
    notify(executive, group, `mk.${control}_chg`, view.object, readControl(change));
  }
}
