/** How much of a profile each model, state and program took, for the editor and the graph to show. */
import { create } from 'zustand';
import type { Location } from '../../engine/language/diagnostic.ts';
import { useLook, useProfiling } from './profiling.ts';
import { shareOf, shareWords } from './words.ts';

export interface Heat {
  readonly share: number;
  /** From 1 to 4, against the hottest. */
  readonly level: number;
  readonly words: string;
  /** In the text that ran. */
  readonly location: Location | null;
}

const TOP_LEVEL = 4;
/** Less would round to nothing. */
const LEAST_SHARE = 0.0005;

/** By name. Empty while there is no profile, or the heat is switched off. */
export const useHeat = create<{ byName: ReadonlyMap<string, Heat> }>(() => ({ byName: new Map() }));

function measureHeat(): void {
  const [{ profile }, { measure, showsHeat }] = [useProfiling.getState(), useLook.getState()];
  const byName = new Map<string, Heat>();
  if (profile && showsHeat) {
    const rows = profile.actors.filter(({ kind }) => kind !== 'other').toSorted((a, b) => b[measure] - a[measure]);
    for (const row of rows) {
      const share = shareOf(row, profile, measure);
      if (share < LEAST_SHARE || byName.has(row.name)) continue;
      const level = Math.ceil(TOP_LEVEL * shareOf(row, rows[0]!, measure));
      byName.set(row.name, { share, level, words: shareWords(share, measure), location: row.location });
    }
  }
  useHeat.setState({ byName });
}

useLook.subscribe(measureHeat);
useProfiling.subscribe(({ profile }, before) => profile !== before.profile && measureHeat());
