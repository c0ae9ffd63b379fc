/** Gathers a run's work into a tree of tasks: a flame chart as it stands, and a table when summed by one of its fields. */
import type { Activity, Task, WorkListener } from '../executive/meter.ts';
import type { MemoryObject } from '../executive/object.ts';
import { Goal } from '../reasoning/goal.ts';
import { hasRole, ObjectValue, type ObjectId, type Site } from '../terms/value.ts';

export interface Party {
  readonly id: ObjectId;
  readonly name: string;
  /** `mdl`, `cst`, `ipgm`, `icpp_pgm`, `grp` or `ent`. */
  readonly className: string;
  readonly site: Site;
}

/** Plain data. `work` and `wallMs` include those of the children. A task has its parent's group and drive unless it names its own. */
export interface WorkNode {
  readonly activity: Activity | 'run';
  readonly subject: Party | undefined;
  readonly group: Party | undefined;
  readonly drive: Party | undefined;
  calls: number;
  work: number;
  wallMs: number;
  readonly children: WorkNode[];
}

interface Branch {
  readonly node: WorkNode;
  readonly byKey: Map<string, Branch>;
}

interface OpenTask extends Branch {
  readonly units: number;
  readonly startMs: number;
}

export class WorkProfile implements WorkListener {
  private readonly top = branchFor({ activity: 'run', subject: undefined, group: undefined, drive: undefined });
  private readonly open: OpenTask[] = [];

  /** `nowMs` is the host's wall clock. Without one, all wall times are 0. */
  constructor(private readonly nowMs: () => number = () => 0) {}

  get root(): WorkNode {
    return this.top.node;
  }

  enter({ activity, subject, group, input }: Task, units: number): void {
    const { node: parent, byKey } = this.open.at(-1) ?? this.top;
    const drive = driveBehind(input);
    // The instances of one program count as one, or a program that starts others would make the tree grow for ever.
    const key = `${activity} ${subject?.name} ${group?.id} ${drive?.id}`;
    let branch = byKey.get(key);
    if (branch === undefined) {
      branch = branchFor({
        activity,
        subject: subject && partyOf(subject, subject.name),
        group: group ? partyOf(group, group.name) : parent.group,
        drive: drive ? partyOf(drive, drive.label ?? 'a drive') : parent.drive,
      });
      byKey.set(key, branch);
      parent.children.push(branch.node);
    }
    this.open.push({ node: branch.node, byKey: branch.byKey, units, startMs: this.nowMs() });
  }

  leave(units: number): void {
    const task = this.open.pop();
    if (task === undefined) return;
    const wallMs = this.nowMs() - task.startMs;
    for (const node of this.open.length === 0 ? [task.node, this.root] : [task.node]) {
      node.calls++;
      node.work += units - task.units;
      node.wallMs += wallMs;
    }
  }
}

function branchFor(task: Pick<WorkNode, 'activity' | 'subject' | 'group' | 'drive'>): Branch {
  return { node: { ...task, calls: 0, work: 0, wallMs: 0, children: [] }, byKey: new Map() };
}

function partyOf({ id, cls, site }: ObjectValue, name: string): Party {
  return { id, name, className: cls.name, site };
}

/** The entity of the drive that a goal serves. */
function driveBehind(input: MemoryObject | undefined): ObjectValue | undefined {
  let goal = input?.note instanceof Goal ? input.note : undefined;
  while (goal?.parent) goal = goal.parent;
  const payload = goal?.target.payload;
  return payload instanceof ObjectValue && hasRole(payload, 'ent') ? payload : undefined;
}
