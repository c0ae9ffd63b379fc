/** What the current recording had learned at the cursor, for the panel, the graph and promotion alike. */
import { create } from 'zustand';
import type { LearnedSchema } from '../../engine/analysis/promotion/promote.ts';
import type { Entry, Standing } from '../../engine/run/recording/learned/catalogue.ts';
import type { Snapshot } from '../../protocol/snapshot.ts';

export type Item = Entry & Standing;

interface Learning {
  /** The text that ran. Null until the recording can be read. */
  readonly ran: Snapshot | null;
  /** By name and oldest first, with those that are learned after the cursor. */
  readonly items: ReadonlyMap<string, Item>;
  /** In words, and against the text as it now stands. They take a compilation, so they come a little later. */
  readonly schemas: ReadonlyMap<string, LearnedSchema>;
  readonly fault: string | null;
}

export const NOTHING_LEARNED: Learning = { ran: null, items: new Map(), schemas: new Map(), fault: null };

export const useLearning = create<Learning>(() => NOTHING_LEARNED);

export function isAlive(item: Pick<Item, 'state'> | undefined): boolean {
  return item !== undefined && item.state !== 'to-come' && item.state !== 'deleted';
}

/** The names, and all that those name in turn. */
export function withNeeds(names: Iterable<string>, items: ReadonlyMap<string, Item>): Set<string> {
  const all = new Set(names);
  for (const name of all) for (const need of items.get(name)?.needs ?? []) all.add(need);
  return all;
}
