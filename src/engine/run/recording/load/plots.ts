/** The load over time. */
import { mean } from 'es-toolkit';
import type { Span } from '../../profile/profiler.ts';
import type { Recording } from '../recording.ts';
import { boardOf } from '../timeline/board.ts';
import { rowsOf, type Sheet } from '../timeline/rows.ts';
import type { Resolution } from '../timeline/track.ts';
import { COUNTERMEASURES_LANE, PLOTS } from './lanes.ts';

/** The marks of the countermeasures in one unit, and below them each plot in `plotUnits`. */
export function loadPlots(recording: Recording, resolution: Resolution, plotUnits: number): Sheet {
  const board = boardOf(recording);
  const slots = [COUNTERMEASURES_LANE, ...PLOTS.map(({ title }) => title)].map((key, at) => {
    const [top, height] = at === 0 ? [0, 1] : [1 + (at - 1) * plotUnits, plotUnits];
    return { key, section: 'Self-monitoring', lane: board.lane(key), top, height, count: 0, isFolded: false } as const;
  });
  const rows = rowsOf(slots, 0, resolution, { showsSimulated: false, highlighted: [] });
  return { rows, bucketUs: resolution.bucketUs, height: 1 + PLOTS.length * plotUnits, count: rows.length };
}

/** The stretch with the most load above the run's mean. Null if the load was never sampled, or never changed. */
export function surge(recording: Recording): Span | null {
  const track = boardOf(recording).lane('Load')?.layers[0]?.track;
  if (track === undefined) return null;
  const loads = Array.from({ length: track.length }, (_, at) => track.item(at)?.values[0] ?? 0);
  const usual = mean(loads);
  let best = { from: 0, to: -1, excess: 0 };
  let [from, excess] = [0, 0];
  for (const [at, load] of loads.entries()) {
    if (excess <= 0) [from, excess] = [at, 0];
    excess += load - usual;
    if (excess > best.excess) best = { from, to: at, excess };
  }
  const [first, last] = [track.item(best.from), track.item(best.to)];
  return first && last ? { fromUs: first.startUs, toUs: last.endUs } : null;
}
