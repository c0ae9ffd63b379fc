/**
 * What a run spent its work and wall time on, as plain data that survives JSON.
 *
 * Invariant: each unit of work is in one row of `actors`, one of `groups` and one of `drives`, and a frame of the tree
 * holds its children's. Guarded by profile.test.ts.
 */
import type { Location } from '../../language/diagnostic.ts';
import type { Program } from '../../language/program.ts';
import type { Activity } from '../../executive/meter.ts';
import type { Party, WorkNode } from '../../meta/work-profile.ts';
import { named } from '../../trace/names.ts';

export type Measure = 'work' | 'wallMs';
export type Cost = Record<Measure, number>;

export interface Owner {
  /** The author's label. An instance goes by that of its program. */
  readonly name: string;
  /** `other` is the executive itself, or what belongs to no group or drive. */
  readonly kind: 'model' | 'state' | 'program' | 'group' | 'drive' | 'other';
  /** Null for what the run made or learned. */
  readonly location: Location | null;
}

/** Its own cost, without what it had others do. `calls` counts its tasks. */
export interface ProfileRow extends Owner, Cost {
  calls: number;
}

/** A frame of the flame chart. Its cost includes that of its children. */
export interface ProfileFrame extends ProfileRow {
  /** Who and what: "m_soup: planning". No two children of a frame share one. */
  readonly title: string;
  readonly children: ProfileFrame[];
}

/** Rows and children are in order of work, the most first. */
export interface Profile extends Readonly<Cost> {
  readonly fromUs: number;
  readonly toUs: number;
  /** Models, states, programs, and the executive's own chores. */
  readonly actors: readonly ProfileRow[];
  readonly groups: readonly ProfileRow[];
  readonly drives: readonly ProfileRow[];
  /** The run, then the groups, then their tasks as they nest. */
  readonly tree: ProfileFrame;
}

export const GROUPINGS = ['all', 'model', 'state', 'program', 'group', 'drive'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export function rowsBy({ actors, groups, drives }: Profile, grouping: Grouping): readonly ProfileRow[] {
  if (grouping === 'group') return groups;
  if (grouping === 'drive') return drives;
  return grouping === 'all' ? actors : actors.filter(({ kind }) => kind === grouping);
}

/** What a task is called after the name of its subject, which comes first since a frame may be narrow, and with none. */
const WORDS: Readonly<Record<Activity | 'run', readonly [suffix: string, alone: string]>> = {
  run: ['', 'the run'],
  reduction: ['', 'monitors and routing'],
  event: [': timers', 'deadlines and timers'],
  update: [': update', 'group updates'],
  tick: [': tick', 'clock and device'],
  planning: [': planning', 'planning'],
  simulating: [': simulating', 'simulating'],
  learning: [': learning', 'learning'],
};

const KINDS: Readonly<Record<string, Owner['kind']>> = { mdl: 'model', cst: 'state' };

function nobody(name: string): Owner {
  return { name, kind: 'other', location: null };
}

export function profileOf(root: WorkNode, program: Program, span: Pick<Profile, 'fromUs' | 'toUs'>): Profile {
  const ownerOf = ownersIn(program);
  const [actors, groups, drives] = [new Tally(), new Tally(), new Tally()];
  const frames = new Frames();
  const visit = (node: WorkNode, above: readonly ProfileFrame[], employer: Owner | undefined): void => {
    const [suffix, alone] = WORDS[node.activity];
    const subject = node.subject && ownerOf(node.subject, KINDS[node.subject.className] ?? 'program');
    const actor = subject ?? employer ?? nobody(alone);
    const group = node.group ? ownerOf(node.group, 'group') : nobody('no group');
    const own = ownCostOf(node);
    actors.add(actor, own);
    groups.add(group, own);
    drives.add(node.drive ? ownerOf(node.drive, 'drive') : nobody('no drive'), own);
    // A task stands under its own group, though a timer of no group may have started it.
    const top = frames.childOf(tree, group.name, group);
    const stack = above[0] === top ? above : [top];
    const frame = frames.childOf(stack.at(-1) ?? top, subject ? subject.name + suffix : alone, actor);
    for (const each of [tree, ...stack]) addTo(each, each === tree || each === top ? own : { ...own, calls: 0 });
    addTo(frame, own);
    for (const child of node.children) visit(child, [...stack, frame], subject ?? employer);
  };
  const tree: ProfileFrame = { ...nobody('the run'), title: 'the run', ...NOTHING, children: [] };
  for (const node of root.children) visit(node, [], undefined);
  sortFrames(tree);
  const { work, wallMs } = tree;
  return { ...span, work, wallMs, actors: actors.rows(), groups: groups.rows(), drives: drives.rows(), tree };
}

function ownersIn(program: Program): (party: Party, kind: Owner['kind']) => Owner {
  const labelled = new Map(program.definitions.map(({ object }) => [object.label, object.id]));
  return (party, kind) => {
    // An instance that the run made is found by the label of its program.
    const id = program.definitions[party.id] ? party.id : labelled.get(party.name);
    const { name, location = null } = id === undefined ? { name: party.name } : named(id, program);
    return { name, kind, location };
  };
}

type Spent = Pick<ProfileRow, 'calls' | Measure>;

function ownCostOf({ calls, work, wallMs, children }: WorkNode): Spent {
  for (const child of children) [work, wallMs] = [work - child.work, wallMs - child.wallMs];
  return { calls, work, wallMs: Math.max(0, wallMs) };
}

function addTo(sum: Spent, { calls, work, wallMs }: Spent): void {
  sum.calls += calls;
  sum.work += work;
  sum.wallMs += wallMs;
}

const NOTHING: Readonly<Spent> = { calls: 0, work: 0, wallMs: 0 };
const byWork = (a: Cost, b: Cost): number => b.work - a.work;

class Tally {
  private readonly byKey = new Map<string, ProfileRow>();

  add(owner: Owner, spent: Spent): void {
    // Definitions with no label differ only in their place.
    const key = `${owner.kind} ${owner.name} ${owner.location?.file} ${owner.location?.line}`;
    const row = this.byKey.get(key) ?? { ...owner, ...NOTHING };
    this.byKey.set(key, row);
    addTo(row, spent);
  }

  rows(): ProfileRow[] {
    return [...this.byKey.values()].sort(byWork);
  }
}

/** Tasks that differ only in their drive share a frame. */
class Frames {
  private readonly byParent = new Map<ProfileFrame, Map<string, ProfileFrame>>();

  childOf(parent: ProfileFrame, title: string, owner: Owner): ProfileFrame {
    const siblings = this.byParent.get(parent) ?? new Map<string, ProfileFrame>();
    this.byParent.set(parent, siblings);
    let frame = siblings.get(title);
    if (frame === undefined) {
      siblings.set(title, (frame = { ...owner, title, ...NOTHING, children: [] }));
      parent.children.push(frame);
    }
    return frame;
  }
}

function sortFrames({ children }: ProfileFrame): void {
  for (const child of children.sort(byWork)) sortFrames(child);
}
