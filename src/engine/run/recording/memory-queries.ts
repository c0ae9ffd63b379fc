/** Memory as it stood once all work of an instant was done. */
import { clamp, readControl } from '../../terms/control.ts';
import type { ObjectId } from '../../terms/value.ts';
import type { ViewRow } from '../../trace/memory-rows.ts';
import type { Directory } from './directory.ts';
import { boundsOf, type Page, type Paging } from './paging.ts';
import type { Recording, Sliced } from './recording.ts';

export interface GroupAt {
  readonly id: ObjectId;
  readonly name: string;
  /** Its thresholds and other parameters, by their names in the class `grp`. */
  readonly numbers: Readonly<Record<string, number>>;
  readonly viewCount: number;
}

export interface ViewAt {
  readonly object: ObjectId;
  readonly name: string;
  readonly className: string;
  readonly text: string;
  readonly sync: number;
  readonly sln: number;
  /** Activation, or a group's visibility. Null if the view has neither. */
  readonly level: number | null;
  /** Null for ever. */
  readonly res: number | null;
}

export interface ViewFilter {
  readonly atUs: number;
  readonly group: ObjectId;
  readonly className?: string;
  /** Part of the name or the text, in either case. */
  readonly search?: string;
  /** Highest or newest first. By default, in order of entry. */
  readonly order?: 'sln' | 'level' | 'newest';
}

const VIEWS_PER_SLICE = 500;
const MOST_BINS = 1000;
// Positions in a `ViewRow`. Taking a row apart by pattern is too slow for a scan of all views.
const [OBJECT, GROUP, CLASS, SLN, LEVEL] = [2, 3, 4, 7, 8] as const;

export function groups({ memory, names }: Recording, atUs: number): GroupAt[] {
  const state = memory.at(atUs);
  const counts = new Map<ObjectId, number>();
  for (const row of state.views.values()) counts.set(row[GROUP], (counts.get(row[GROUP]) ?? 0) + 1);
  return [...state.groups].map(([id, { numbers }]) => {
    const described = names.describe(id);
    // A group that a program made has no label, and its text is thirty numbers.
    const name = described && described.origin !== 'derived' ? described.name : 'a group made during the run';
    return { id, name, numbers, viewCount: counts.get(id) ?? 0 };
  });
}

export function* views({ memory, names }: Recording, filter: ViewFilter & Paging): Sliced<Page<ViewAt>> {
  const { atUs, group, className, search = '', order } = filter;
  const state = memory.at(atUs);
  const updates = state.groups.get(group)?.updates ?? 0;
  let rows = [...state.views.values()].filter(
    (row) => row[GROUP] === group && (className === undefined || row[CLASS] === className),
  );
  if (search !== '') rows = yield* containing(search.toLowerCase(), rows, names);
  if (order === 'newest') rows.reverse();
  else if (order === 'sln') rows.sort((a, b) => b[SLN] - a[SLN]);
  else if (order === 'level') rows.sort((a, b) => (b[LEVEL] ?? -1) - (a[LEVEL] ?? -1));
  return { total: rows.length, items: rows.slice(...boundsOf(filter)).map((row) => viewOf(row, updates, names)) };
}

/** How many of a group's views have their value in each of `bins` equal parts of 0 to 1. */
export function histogram(
  { memory }: Recording,
  { atUs, group, of, bins }: { atUs: number; group: ObjectId; of: 'sln' | 'act' | 'vis'; bins: number },
): number[] {
  const counts = new Array<number>(clamp(Math.floor(bins), 1, MOST_BINS)).fill(0);
  const tally = new Map<number, number>();
  for (const row of memory.at(atUs).views.values()) {
    if (row[GROUP] !== group) continue;
    const value = of === 'sln' ? row[SLN] : (row[CLASS] === 'grp') === (of === 'vis') ? row[LEVEL] : null;
    if (value !== null) tally.set(value, (tally.get(value) ?? 0) + 1);
  }
  for (const [value, count] of tally) {
    // As written, 0.7 starts a bin. As stored, it is a little less.
    const bin = clamp(Math.floor(readControl(value) * counts.length + 1e-9), 0, counts.length - 1);
    counts[bin] = (counts[bin] ?? 0) + count;
  }
  return counts;
}

function* containing(search: string, rows: readonly ViewRow[], names: Directory): Sliced<ViewRow[]> {
  const found: ViewRow[] = [];
  for (const [at, row] of rows.entries()) {
    const { name, text } = wordsOf(row, names);
    if (name.toLowerCase().includes(search) || text.toLowerCase().includes(search)) found.push(row);
    if (at % VIEWS_PER_SLICE === 0) yield at / rows.length;
  }
  return found;
}

function viewOf(row: ViewRow, updates: number, names: Directory): ViewAt {
  const [, , object, , className, , sync, sln, level, res, resUpdate] = row;
  return {
    object,
    className,
    ...wordsOf(row, names),
    sync,
    sln: readControl(sln),
    level: level === null ? null : readControl(level),
    res: res === null ? null : readControl(res - Math.max(0, updates - resUpdate)),
  };
}

function wordsOf(row: ViewRow, names: Directory): { name: string; text: string } {
  const [, , , , className, about] = row;
  const named = names.describe(row[OBJECT]);
  if (named) return { name: named.name, text: named.text };
  const topic = (about === null ? undefined : names.nameOf(about)) ?? '…';
  if (about === null) return { name: `(${className} …)`, text: `(${className} …)` };
  if (className === 'mk.rdx') return { name: `the step to ${topic}`, text: `(mk.rdx … [${topic}])` };
  const outcome = className === 'fact' ? 'success' : 'failure';
  return { name: `${outcome} of ${topic}`, text: `(${className} (success ${topic} …))` };
}
