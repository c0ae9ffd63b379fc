/** How the author has chosen to look at the graph. */
import { create } from 'zustand';
import type { NodeKey } from '../../engine/analysis/graph/graph.ts';
import type { Folding, View } from '../../engine/analysis/graph/views.ts';

export interface Outlook {
  readonly view: View;
  readonly folding: Folding | null;
  /** The node whose neighbourhood alone is shown. */
  readonly focus: NodeKey | null;
  readonly showsGoals: boolean;
  readonly query: string;
  /** Counts the requests to lay the graph out afresh. */
  readonly layouts: number;
}

export const useOutlook = create<Outlook>(() => ({
  view: 'assemblies',
  folding: null,
  focus: null,
  showsGoals: false,
  query: '',
  layouts: 0,
}));
