/** Writes down each change to a run's groups and views. */
import type { Executive } from '../../executive/executive.ts';
import type { Group } from '../../executive/group.ts';
import type { MemoryObserver } from '../../executive/memory.ts';
import type { MemoryObject } from '../../executive/object.ts';
import type { View } from '../../executive/view.ts';
import { readControl } from '../../terms/control.ts';
import { printExpression } from '../../terms/print.ts';
import { hasRole, membersOf, ObjectValue, type ObjectId } from '../../terms/value.ts';
import { Row, type MemoryRow, type ViewRow } from '../../trace/memory-rows.ts';
import type { LateDefinition } from './blocks.ts';

/** These follow from the views, and are only worked out when a program reads them. */
const STATISTIC = /^(avg|high|low)_(sln|act)$/;
/** A program can only ask for these, and gets them at the group's next update. All others it changes at once. */
const REQUESTED = /^(sln|act|vis)_thr$|^c_/;

export class MemoryScribe implements MemoryObserver {
  /** Since they were last taken. */
  rows: MemoryRow[] = [];
  names: LateDefinition[] = [];
  private atUs = 0;
  /** The last instant at which a program fired, until the groups have been looked at for it. */
  private firedUs: number | undefined;
  private readonly named = new WeakSet<MemoryObject>();
  /** The numbers of each living group, as last written, by their positions among its members. */
  private readonly groups = new Map<Group, unknown[]>();
  private readonly parameters: readonly (readonly [string, number])[];
  private readonly positions: readonly number[];
  private readonly immediate: readonly number[];

  constructor(
    private readonly executive: Executive,
    private readonly definitionCount: number,
  ) {
    const { memberNames } = executive.objects.classNamed('grp');
    this.parameters = memberNames.flatMap((name, at) => (STATISTIC.test(name) ? [] : [[name, at] as const]));
    this.positions = this.parameters.map(([, at]) => at);
    this.immediate = this.parameters.flatMap(([name, at]) => (REQUESTED.test(name) ? [] : at));
  }

  get viewCount(): number {
    let count = 0;
    for (const group of this.executive.objects.groups) count += group.hosted.size;
    return count;
  }

  viewChanged(view: View): void {
    const { object } = view;
    if (object.label !== undefined) this.name(object);
    if (object.cls.role === 'grp') this.lookAtNewGroups();
    this.add(rowOfView(view));
  }

  viewEnded(view: View): void {
    this.add([Row.VIEW_ENDED, view.order]);
  }

  groupUpdated(group: Group): void {
    this.lookAt(group);
    this.add([Row.UPDATES, group.id, group.updates]);
  }

  groupEnded(group: Group): void {
    this.settle();
    this.groups.delete(group);
    this.add([Row.GROUP_ENDED, group.id]);
  }

  /** For productions that are about to be carried out. */
  programFires(): void {
    this.settle();
    this.firedUs = this.executive.nowUs;
  }

  /** For the numbers that change between updates. */
  lookAtGroups(): void {
    for (const group of this.executive.objects.groups) this.lookAt(group);
  }

  /** For a change that is about to be made. */
  thresholdImposed(id: ObjectId, name: string, value: number): void {
    this.settle();
    const group = [...this.groups.keys()].find((each) => each.id === id);
    if (group === undefined) return;
    const members: unknown[] = [...group.members];
    members[group.cls.memberNames.indexOf(name)] = readControl(value);
    this.add(this.rowOfGroup(group, members));
  }

  private name(object: MemoryObject): void {
    const { id, label } = object;
    if (id < this.definitionCount || label === undefined || this.named.has(object)) return;
    this.named.add(object);
    this.names.push({ id, label, text: printExpression(object, { brief: true }) });
  }

  keyframe(): MemoryRow[] {
    const rows: MemoryRow[] = [[Row.TIME, this.executive.nowUs]];
    for (const group of this.executive.objects.groups) {
      rows.push(this.rowOfGroup(group), [Row.UPDATES, group.id, group.updates]);
      for (const view of group.hosted) rows.push(rowOfView(view));
    }
    return rows;
  }

  private lookAtNewGroups(): void {
    if (this.groups.size !== this.executive.objects.groups.size) this.lookAtGroups();
  }

  /** Writes down what the programs of an instant that is over have set, under that instant's time. */
  private settle(): void {
    const { firedUs } = this;
    if (firedUs === undefined || firedUs === this.executive.nowUs) return;
    this.firedUs = undefined;
    for (const [group, written] of this.groups) {
      if (agreeAt(this.immediate, written, group.members)) continue;
      for (const at of this.immediate) written[at] = group.members[at];
      this.addAt(firedUs, this.rowOfGroup(group, written));
    }
  }

  private lookAt(group: Group): void {
    this.settle();
    const [written, { members }] = [this.groups.get(group), group];
    if (written && agreeAt(this.positions, written, members)) return;
    this.add(this.rowOfGroup(group));
  }

  private rowOfGroup(group: Group, members: unknown[] = [...group.members]): MemoryRow {
    this.groups.set(group, members);
    return [Row.GROUP, group.id, this.numbersOf(members)];
  }

  private numbersOf(members: readonly unknown[]): Record<string, number> {
    const numbers: Record<string, number> = {};
    for (const [name, at] of this.parameters) {
      const value = members[at];
      if (typeof value === 'number' && Number.isFinite(value)) numbers[name] = value;
    }
    return numbers;
  }

  private add(row: MemoryRow): void {
    this.settle();
    this.addAt(this.executive.nowUs, row);
  }

  private addAt(atUs: number, row: MemoryRow): void {
    if (atUs !== this.atUs) this.rows.push([Row.TIME, (this.atUs = atUs)]);
    this.rows.push(row);
  }
}

/** It is asked of every group at every instant, so it makes no closure. */
function agreeAt(positions: readonly number[], a: readonly unknown[], b: readonly unknown[]): boolean {
  for (const at of positions) if (a[at] !== b[at]) return false;
  return true;
}

function rowOfView(view: View): ViewRow {
  const { order, object, host, sync, sln, res, resUpdate } = view;
  const level = view.levelName === undefined ? null : view.level;
  const lasts = res === Infinity ? null : res;
  return [Row.VIEW, order, object.id, host.id, object.cls.name, topicOf(object), sync, sln, level, lasts, resUpdate];
}

/** Outcomes and markers have no text in the trace, since printing them would cost more than all the rest. */
function topicOf({ cls, members }: MemoryObject): ObjectId | null {
  const first = members[0];
  const topic =
    cls.role === 'mk.rdx' ? membersOf(members[2])[0] : cls.isFact && hasRole(first, 'success') && first.members[0];
  return topic instanceof ObjectValue ? topic.id : null;
}
