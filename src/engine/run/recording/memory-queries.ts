/** Memory as it stood once all work of an instant was done. */
import { clamp, readControl, roundControl } from '../../terms/control.ts';
import type { ObjectId } from '../../terms/value.ts';
import { countBelow } from '../../terms/ascending.ts';
import type { GroupState, MemoryState } from '../../trace/memory-history.ts';
import { CLASS, GROUP, LEVEL, OBJECT, RES, RES_UPDATE, SLN, SYNC, VIEW } from '../../trace/memory-rows.ts';
import type { ViewRow } from '../../trace/memory-rows.ts';
import type { Sliced } from '../sliced.ts';
import { wordsOf, type ViewWords } from './agent/view-words.ts';
import { boundsOf, type Page, type Paging } from './paging.ts';
import type { Recording } from './recording.ts';

export interface GroupAt {
  readonly id: ObjectId;
  readonly name: string;
  readonly label: string | null;
  /** Its thresholds and other parameters, by their names in the class `grp`. */
  readonly numbers: Readonly<Record<string, number>>;
  readonly viewCount: number;
}

export interface ViewAt extends ViewWords {
  /** Unique in its run. */
  readonly view: number;
  readonly object: ObjectId;
  readonly className: string;
  readonly sync: number;
  readonly sln: number;
  /** Activation, or a group's visibility. Null if the view has neither. */
  readonly level: number | null;
  /** Null for ever. */
  readonly res: number | null;
  /** The threshold that keeps it from running, from being seen, or else from being an input. */
  readonly under: 'act_thr' | 'vis_thr' | 'sln_thr' | null;
}

export interface ViewFilter {
  readonly atUs: number;
  readonly group: ObjectId;
  /** `fact` also stands for `|fact`. */
  readonly className?: string;
  /** Part of the name, the words or the text, in either case. */
  readonly search?: string;
  /** Highest or newest first. By default, in order of entry. */
  readonly order?: 'sln' | 'level' | 'res' | 'sync' | 'newest';
  readonly isReversed?: boolean;
  /** A label, whose place in the whole list is wanted. */
  readonly sought?: string;
}

export interface ViewPage extends Page<ViewAt> {
  /** The place of the first item. */
  readonly offset: number;
  readonly found: { readonly label: string; readonly place: number } | null;
}

export type Control = 'sln' | 'act' | 'vis' | 'res';

const VIEWS_PER_SLICE = 500;
const MOST_BINS = 1000;

export function groups({ memory, names }: Recording, atUs: number): GroupAt[] {
  const state = memory.at(atUs);
  const counts = new Map([...state.groups.keys()].map((id) => [id, { views: 0 }]));
  state.views.forEach((row) => {
    const count = counts.get(row[GROUP]);
    if (count) count.views++;
  });
  return [...state.groups].map(([id, { numbers }]) => {
    const described = names.describe(id);
    const label = described && names.idOf(described.name) === id ? described.name : null;
    // The text of a group is thirty numbers.
    const name = label ?? (described?.origin === 'source' ? 'a group with no label' : 'a group made during the run');
    return { id, name, label, numbers, viewCount: counts.get(id)?.views ?? 0 };
  });
}

export function* views(recording: Recording, filter: ViewFilter & Paging): Sliced<ViewPage> {
  const { atUs, group, className, search = '', order, isReversed, sought } = filter;
  const state = recording.memory.at(atUs);
  const host = state.groups.get(group) ?? { numbers: {}, updates: 0 };
  let rows = viewsIn(state, group);
  const negated = `|${className}`;
  if (className !== undefined) rows = rows.filter((row) => row[CLASS] === className || row[CLASS] === negated);
  if (search !== '') rows = yield* containing(search.toLowerCase(), rows, recording);
  if (order === 'newest') rows.reverse();
  else if (order) rows = highestFirst(rows, (row) => rankOf(row, order, host));
  if (isReversed) rows.reverse();
  const [offset, end] = boundsOf(filter);
  const items = rows.slice(offset, end).map((row) => viewOf(row, host, recording));
  return { total: rows.length, offset, items, found: sought === undefined ? null : find(sought, rows, recording) };
}

/** How many of a group's views have their value in each of `bins` equal parts of 0 to 1. */
export function histogram(
  { memory }: Recording,
  { atUs, group, of, bins }: { atUs: number; group: ObjectId; of: Control; bins: number },
): number[] {
  return binned(controlsIn(memory.at(atUs), group, of).values, bins, 1);
}

/** The views that have such a control, and its value in each, as stored. What lasts for ever has no `res`. */
export function controlsIn(state: MemoryState, group: ObjectId, of: Control): { rows: ViewRow[]; values: number[] } {
  const updates = state.groups.get(group)?.updates ?? 0;
  const valueOf = (row: ViewRow): number | null => {
    if (of === 'sln') return row[SLN];
    if (of === 'res') return resilienceOf(row, updates);
    return (row[CLASS] === 'grp') === (of === 'vis') ? row[LEVEL] : null;
  };
  const rows = viewsIn(state, group).filter((row) => valueOf(row) !== null);
  return { rows, values: rows.map((row) => valueOf(row) ?? 0) };
}

/** Counts the values in equal parts of 0 to `max`. The outer parts also take what lies beyond them. */
export function binned(values: readonly number[], bins: number, max: number): number[] {
  const counts = new Array<number>(clamp(Math.floor(bins), 1, MOST_BINS)).fill(0);
  for (const value of values) {
    // As written, 0.7 starts a bin. As stored, it is a little less.
    const bin = clamp(Math.floor((value / max) * (1 + 3e-7) * counts.length), 0, counts.length - 1);
    counts[bin] = (counts[bin] ?? 0) + 1;
  }
  return counts;
}

function viewsIn(state: MemoryState, group: ObjectId): ViewRow[] {
  const rows: ViewRow[] = [];
  state.views.forEach((row) => {
    if (row[GROUP] === group) rows.push(row);
  });
  return rows;
}

function resilienceOf(row: ViewRow, updates: number): number | null {
  const res = row[RES];
  return res === null ? null : res - Math.max(0, updates - row[RES_UPDATE]);
}

function rankOf(row: ViewRow, order: 'sln' | 'level' | 'res' | 'sync', { updates }: GroupState): number {
  if (order === 'res') return resilienceOf(row, updates) ?? Infinity;
  return order === 'level' ? (row[LEVEL] ?? -Infinity) : row[order === 'sln' ? SLN : SYNC];
}

/** Equals keep their order. Numbers in a typed array sort several times faster than rows do by a comparison. */
function highestFirst(rows: readonly ViewRow[], rank: (row: ViewRow) => number): ViewRow[] {
  const keys = new Float64Array(rows.length);
  rows.forEach((row, at) => (keys[at] = -rank(row)));
  const ascending = keys.toSorted();
  const taken = new Uint32Array(rows.length);
  const sorted = [...rows];
  rows.forEach((row, at) => {
    const first = countBelow(ascending, keys[at] ?? 0);
    sorted[first + taken[first]!++] = row;
  });
  return sorted;
}

/** An instance goes by the label of its program. */
function find(label: string, rows: readonly ViewRow[], { names }: Recording): ViewPage['found'] {
  const id = names.idOf(label);
  const isInstance = (row: ViewRow): boolean => row[CLASS] === 'ipgm' && names.nameOf(row[OBJECT]) === label;
  const place = id === undefined ? -1 : rows.findIndex((row) => row[OBJECT] === id || isInstance(row));
  return place < 0 ? null : { label, place };
}

function* containing(search: string, rows: readonly ViewRow[], recording: Recording): Sliced<ViewRow[]> {
  const found: ViewRow[] = [];
  for (const [at, row] of rows.entries()) {
    const { name, words, text } = wordsOf(row, recording);
    if ([name, words, text].some((each) => each.toLowerCase().includes(search))) found.push(row);
    if (at % VIEWS_PER_SLICE === 0) yield at / rows.length;
  }
  return found;
}

function viewOf(row: ViewRow, { updates, numbers }: GroupState, recording: Recording): ViewAt {
  const [level, res] = [row[LEVEL], resilienceOf(row, updates)];
  const threshold = level === null ? 'sln_thr' : row[CLASS] === 'grp' ? 'vis_thr' : 'act_thr';
  return {
    view: row[VIEW],
    object: row[OBJECT],
    className: row[CLASS],
    ...wordsOf(row, recording),
    sync: row[SYNC],
    sln: readControl(row[SLN]),
    level: level === null ? null : readControl(level),
    res: res === null ? null : readControl(res),
    under: (level ?? row[SLN]) > roundControl(numbers[threshold] ?? 0) ? null : threshold,
  };
}
