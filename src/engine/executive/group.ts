import { mapValues } from 'es-toolkit';
import type { ReplicodeClass } from '../terms/classes.ts';
import { clamp, readControl, roundControl } from '../terms/control.ts';
import { PatternIndex } from '../terms/pattern-index.ts';
import { membersOf, type ObjectId, type Site, type Value } from '../terms/value.ts';
import type { Reducer, Router } from './controller.ts';
import { Endings } from './endings.ts';
import { FreshViews } from './fresh-views.ts';
import { HostedViews } from './hosted-views.ts';
import { MemoryObject } from './object.ts';
import { Requests } from './requests.ts';
import type { View } from './view.ts';

/** How `mod` and `set` change each of a group's numbers, in the order of the class's members. */
const PARAMETERS = {
  upr: 'count',
  sln_thr: 'request',
  act_thr: 'request',
  vis_thr: 'request',
  c_sln: 'request',
  c_sln_thr: 'request',
  c_act: 'request',
  c_act_thr: 'request',
  dcy_per: 'rate',
  dcy_tgt: 'flag',
  dcy_prd: 'count',
  dcy_auto: 'flag',
  sln_chg_thr: 'share',
  sln_chg_prd: 'count',
  act_chg_thr: 'share',
  act_chg_prd: 'count',
  avg_sln: 'statistic',
  high_sln: 'statistic',
  low_sln: 'statistic',
  avg_act: 'statistic',
  high_act: 'statistic',
  low_act: 'statistic',
  high_sln_thr: 'share',
  low_sln_thr: 'share',
  sln_ntf_prd: 'count',
  high_act_thr: 'share',
  low_act_thr: 'share',
  act_ntf_prd: 'count',
  ntf_new: 'flag',
  low_res_thr: 'count',
} as const;

export type Parameter = keyof typeof PARAMETERS;

function isParameter(name: string): name is Parameter {
  return Object.hasOwn(PARAMETERS, name);
}

const PARAMETER_NAMES = Object.keys(PARAMETERS).filter(isParameter);
const POSITIONS = new Map(PARAMETER_NAMES.map((name, i) => [name, i]));
const ZEROS = mapValues(PARAMETERS, () => 0);
const RANGES = { count: [0, Infinity], rate: [-1, 1], share: [0, 1] } as const;

/** A group's numbers and views. `Memory` puts views in, and `updateGroup` ages them. */
export class Group extends MemoryObject {
  readonly hosted = new HostedViews();
  fresh = new FreshViews();
  /** Views that the next update must look at. All others only age, which takes no work. */
  due = new Set<View>();
  /** A number has changed that bears on every view. */
  allDue = false;
  readonly endings = new Endings();
  /** This group's views in the groups that see it. */
  readonly viewers: View[] = [];
  /** Running programs, by their skeletons. */
  readonly programs = new PatternIndex<Reducer>('exact');
  readonly routers: Router[] = [];

  updates = 0;
  nextUpdateUs: number | undefined = undefined;
  /** The `order` of the newest view at the last update. */
  lastUpdatedOrder = 0;
  /** The update that the statistics describe. */
  private statisticsUpdate = 0;
  requests = new Requests<Parameter>();
  decay = { rate: 0, target: 0, updatesLeft: 0 };
  /** Only `store` changes them. Where a name is known, reading it here is quicker than `get`. */
  readonly numbers: Record<Parameter, number> = { ...ZEROS };
  /** The thresholds that are held up from outside, with the values that they would otherwise have. */
  private held: Map<Parameter, { own: number; readonly floor: number }> | undefined = undefined;

  // The numbers that every injection needs.
  slnThr = 0;
  isSalient = false;
  isOpen = false;

  constructor(cls: ReplicodeClass, members: Value[], site: Site, id: ObjectId, label: string | undefined) {
    super(cls, members, site, id, label);
    for (const [i, name] of PARAMETER_NAMES.entries()) {
      this.store(name, typeof members[i] === 'number' ? members[i] : 0);
    }
  }

  get(name: Parameter): number {
    return this.numbers[name];
  }

  /** Without what `holdAbove` adds. This is what `mod`, `set` and `impose` change. */
  own(name: Parameter): number {
    return this.held?.get(name)?.own ?? this.get(name);
  }

  /** Keeps a threshold at `floor` or above, until it is called with 0. */
  holdAbove(name: 'sln_thr' | 'act_thr', floor: number): void {
    if (floor === (this.held?.get(name)?.floor ?? 0)) return;
    const own = this.own(name);
    if (floor === 0) this.held?.delete(name);
    else (this.held ??= new Map()).set(name, { own, floor });
    this.impose(name, own);
  }

  /** `nil` stands for the group itself. */
  get notificationGroups(): Group[] {
    return membersOf(this.members[PARAMETER_NAMES.length])
      .map((member) => member ?? this)
      .filter((member) => member instanceof Group);
  }

  /** Carries out a `mod` or `set` on one of the numbers. */
  adjust(name: string, how: 'mod' | 'set', amount: number): void {
    if (!isParameter(name)) return;
    const kind = PARAMETERS[name];
    if (kind === 'request') {
      this.requests.add(name, how === 'mod' ? amount : roundControl(amount) - this.own(name));
    } else if (kind === 'flag') {
      if (how === 'set' && (amount === 0 || amount === 1)) this.store(name, amount);
    } else if (kind !== 'statistic') {
      const [lowest, highest] = RANGES[kind];
      this.store(name, clamp(how === 'mod' ? this.get(name) + amount : amount, lowest, highest));
      this.allDue = true;
    }
  }

  /** Sets a number at once, as no program can. The views are judged by it at the next update. */
  impose(name: Parameter, value: number): void {
    this.store(name, value);
    this.allDue = true;
  }

  applyRequests(): void {
    if (this.requests.isEmpty) return;
    for (const name of PARAMETER_NAMES) {
      const value = this.requests.apply(name, this.own(name));
      if (value === this.own(name)) continue;
      this.store(name, value);
      this.allDue = true;
    }
    this.requests = new Requests();
  }

  /** The statistics describe the last update. They are worked out when someone reads them, since few ever do. */
  refreshStatistics(): void {
    if (this.statisticsUpdate === this.updates) return;
    this.statisticsUpdate = this.updates;
    const updated = [...this.hosted].filter(
      ({ order, skippedUpdate }) => order <= this.lastUpdatedOrder && skippedUpdate !== this.updates,
    );
    const withActivation = updated.filter(({ levelName }) => levelName === 'act');
    this.storeStatistics('sln', updated);
    this.storeStatistics('act', withActivation);
  }

  private storeStatistics(control: 'sln' | 'act', views: readonly View[]): void {
    let [sum, highest, lowest] = [0, 0, 1];
    for (const view of views) {
      const value = view.valueOf(control);
      sum += value;
      highest = Math.max(highest, value);
      lowest = Math.min(lowest, value);
    }
    this.store(`avg_${control}`, sum / Math.max(1, views.length));
    this.store(`high_${control}`, highest);
    this.store(`low_${control}`, lowest);
  }

  private store(name: Parameter, own: number): void {
    const held = this.held?.get(name);
    if (held) held.own = roundControl(own);
    const value = held ? Math.max(own, held.floor) : own;
    const { numbers } = this;
    numbers[name] = roundControl(value);
    this.members[POSITIONS.get(name) ?? 0] = readControl(value);
    this.slnThr = numbers.sln_thr;
    this.isSalient = numbers.c_sln > numbers.c_sln_thr;
    this.isOpen = this.isSalient && numbers.c_act > numbers.c_act_thr;
  }
}
