/** Which groups hear what is put in a group: those that see it, those that get copies, and those of an auto-focus. */
import { roundControl } from '../../../terms/control.ts';
import { hasRole, membersOf, ObjectValue, type Value } from '../../../terms/value.ts';
import { append, hostOf, memberNamed, ViewMember, type Placement, type Survey } from './survey.ts';

export function groupsIn(values: Value | undefined): ObjectValue[] {
  return membersOf(values)
    .filter((value) => value instanceof ObjectValue)
    .filter(({ cls }) => cls.role === 'grp');
}

/** The host's threshold, if a member of the view is known not to exceed it. */
export function missedThreshold(placement: Placement, member: number, thresholdName: string): number | undefined {
  const value = placement.view[member];
  const threshold = memberNamed(hostOf(placement), thresholdName);
  if (typeof value !== 'number' || typeof threshold !== 'number') return undefined;
  return roundControl(value) > roundControl(threshold) ? undefined : threshold;
}

export class Routes {
  /** Each auto-focus's primary group, where what it learns goes. */
  readonly primaries: ObjectValue[] = [];
  /** Whether a program links groups that cannot be told from the text. */
  private isTangled = false;
  private readonly seers = new Map<ObjectValue, ObjectValue[]>();
  private readonly copies = new Map<ObjectValue, ObjectValue[]>();
  private readonly focuses = new Map<ObjectValue, ObjectValue[]>();
  private readonly hearersOfFacts = new Map<ObjectValue, ReadonlySet<ObjectValue>>();
  private readonly hearersOfOthers = new Map<ObjectValue, ReadonlySet<ObjectValue>>();

  constructor(survey: Survey) {
    for (const placement of survey.placements) {
      const { object } = placement;
      if (hasRole(object, 'grp')) this.addViewOfGroup(placement, survey.isAdjusted('vis', 'vis_thr'));
      else if (hasRole(object, 'icpp_pgm') && object.members[0] === 'auto_focus') {
        this.addFocus(hostOf(placement), groupsIn(object.members[1]));
      }
    }
  }

  /** A group that is `undefined` could be any. */
  reaches(from: ObjectValue | undefined, to: ObjectValue | undefined, isFact: boolean): boolean {
    return (
      from === to || from === undefined || to === undefined || this.isTangled || this.hearers(from, isFact).has(to)
    );
  }

  reachesModels(placement: Placement): boolean {
    return this.primaries.some((primary) => this.reaches(hostOf(placement), primary, true));
  }

  /** The nearest first, starting with the group itself. */
  hearers(group: ObjectValue, isFact: boolean): ReadonlySet<ObjectValue> {
    const known = isFact ? this.hearersOfFacts : this.hearersOfOthers;
    let hearers = known.get(group);
    if (hearers === undefined) known.set(group, (hearers = this.findHearers(group, isFact)));
    return hearers;
  }

  /** Seeing goes one level deep, but a copy is a view like any other. */
  private findHearers(group: ObjectValue, isFact: boolean): Set<ObjectValue> {
    const hosts = new Set([group]);
    const hearers = new Set<ObjectValue>();
    for (const host of hosts) {
      for (const copy of this.copies.get(host) ?? []) hosts.add(copy);
      for (const hearer of [host, ...(this.seers.get(host) ?? [])]) {
        hearers.add(hearer);
        if (isFact) for (const output of this.focuses.get(hearer) ?? []) hosts.add(output);
      }
    }
    return hearers;
  }

  private addViewOfGroup(placement: Placement, mayChange: boolean): void {
    const { object, view } = placement;
    const host = hostOf(placement);
    const isHidden =
      view[ViewMember.VISIBILITY] === 0 || missedThreshold(placement, ViewMember.VISIBILITY, 'vis_thr') !== undefined;
    if ((isHidden && !mayChange) || view[ViewMember.HOST] === null) return;
    if (host === undefined || !(object instanceof ObjectValue)) this.isTangled = true;
    else append(view[ViewMember.COV] === false ? this.seers : this.copies, object, host);
  }

  private addFocus(host: ObjectValue | undefined, outputs: readonly ObjectValue[]): void {
    this.primaries.push(...outputs.slice(0, 1));
    if (host === undefined) this.isTangled = true;
    else for (const output of outputs) append(this.focuses, host, output);
  }
}
