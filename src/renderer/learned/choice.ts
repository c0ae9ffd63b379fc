/** How the Learned panel lists, and what is chosen in it. The window's one selection is the lead of the choice. */
import { create } from 'zustand';
import { useSelection } from '../graph/selection.ts';
import { useLearning } from './learning.ts';
import type { Arrangement, Row } from './rows.ts';

interface Choice extends Arrangement {
  /** The keys of the row that the keyboard is on, and of the one that a range starts from. */
  readonly lead: string | null;
  readonly anchor: string | null;
  /** Where there is no room for both, the evidence takes the place of the list. */
  readonly showsEvidence: boolean;
}

export const useChoice = create<Choice>(() => ({
  order: 'oldest',
  filter: '',
  expanded: new Set(),
  chosen: new Set(),
  lead: null,
  anchor: null,
  showsEvidence: false,
}));

useSelection.subscribe(({ key }) => {
  if (key !== null && useChoice.getState().chosen.has(key)) return;
  const isLearned = key !== null && useLearning.getState().items.has(key);
  useChoice.setState({ chosen: new Set(isLearned ? [key] : []), lead: null, anchor: null });
});

/** `range` reaches from the last row that was chosen alone, and `toggle` adds or removes one. */
export function choose(rows: readonly Row[], row: Row, how: 'only' | 'range' | 'toggle'): void {
  const { chosen, anchor } = useChoice.getState();
  const { name } = row.item;
  const start = how === 'range' ? rows.findIndex(({ key }) => key === anchor) : -1;
  const [from, to] = [start < 0 ? rows.indexOf(row) : start, rows.indexOf(row)].toSorted((a, b) => a - b);
  const spanned = rows.slice(from, to! + 1).map(({ item }) => item.name);
  const names = how === 'toggle' ? toggled(chosen, name) : new Set(spanned);
  useChoice.setState({ chosen: names, lead: row.key, anchor: start < 0 ? row.key : anchor });
  useSelection.setState({ key: names.has(name) ? name : ([...names].at(-1) ?? null) });
}

export function toggleExpanded(name: string): void {
  useChoice.setState(({ expanded }) => ({ expanded: toggled(expanded, name) }));
}

export function toggleEvidence(): void {
  useChoice.setState(({ showsEvidence }) => ({ showsEvidence: !showsEvidence }));
}

function toggled(names: ReadonlySet<string>, name: string): Set<string> {
  const others = new Set(names);
  if (!others.delete(name)) others.add(name);
  return others;
}
