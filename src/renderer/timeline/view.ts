/** What the timeline looks at. It keeps the cursor in sight, and starts afresh with each recording. */
import { create } from 'zustand';
import type { Outlook } from '../../engine/run/recording/timeline/board.ts';
import type { Found, Told } from '../../engine/run/recording/timeline/items.ts';
import type { RowHead } from '../../engine/run/recording/timeline/rows.ts';
import { useCursor } from '../recording/cursor.ts';
import { useRecordings } from '../recording/recording.ts';
import { fitted, wholeRange, zoomed, type Range } from './scale.ts';

interface View {
  /** Null for the whole run, however it grows. */
  readonly range: Range | null;
  readonly outlook: Outlook;
  /** Where the keyboard is: a row, and perhaps one of its items. */
  readonly row: RowHead | null;
  readonly item: Told | null;
  readonly query: string;
  readonly found: Pick<Found, 'position' | 'total'> | null;
}

export const useView = create<View>(() => ({
  range: null,
  outlook: { filter: '', folded: ['Self-monitoring', 'States', 'Constant facts'], showsSimulated: false },
  row: null,
  item: null,
  query: '',
  found: null,
}));

function whole(): Range {
  const { startUs = 0, endUs = 0 } = useRecordings.getState().current?.open ?? {};
  return wholeRange(startUs, endUs);
}

export function shownRange(): Range {
  return useView.getState().range ?? whole();
}

/** Around the cursor if it is in sight, unless a time is given. */
export function zoom(factor: number, aroundUs?: number): void {
  const range = shownRange();
  const { atUs } = useCursor.getState();
  const usualUs = isWithin(range, atUs) ? atUs : (range.fromUs + range.toUs) / 2;
  useView.setState({ range: zoomed(range, factor, aroundUs ?? usualUs, whole()) });
}

/** By a share of what is shown. */
export function pan(share: number): void {
  const { fromUs, toUs } = shownRange();
  useView.setState({ range: fitted(fromUs + share * (toUs - fromUs), toUs - fromUs, whole()) });
}

export function bringIntoSight(atUs: number): void {
  const range = shownRange();
  if (!isWithin(range, atUs)) pan((atUs - range.fromUs) / (range.toUs - range.fromUs) - 0.5);
}

export function changeOutlook(change: Partial<Outlook>): void {
  useView.setState(({ outlook }) => ({ outlook: { ...outlook, ...change }, found: null }));
}

function isWithin({ fromUs, toUs }: Range, atUs: number): boolean {
  return atUs >= fromUs && atUs <= toUs;
}

useCursor.subscribe((cursor, before) => {
  const range = shownRange();
  if (!cursor.isFollowing || !before.isFollowing) return bringIntoSight(cursor.atUs);
  // The view slides with a live run, unless the user has panned away from its end.
  if (!isWithin(range, before.atUs)) return;
  const share = (cursor.atUs - range.fromUs) / (range.toUs - range.fromUs);
  if (share > 0.97 && useView.getState().range !== null) pan(share - 0.97);
});

useRecordings.subscribe(({ current }, before) => {
  if (current?.path !== before.current?.path) useView.setState({ range: null, row: null, item: null, found: null });
});
