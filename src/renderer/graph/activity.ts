/** What lights up in the graph: how often each node has fired up to the time cursor, and which are firing there. */
import { isEqual } from 'es-toolkit';
import { useEffect, type RefObject } from 'react';
import { create } from 'zustand';
import type { NodeKey } from '../../engine/analysis/graph/graph.ts';
import type { Firing, FiringMode } from '../../engine/run/recording/graph/queries.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { useCursor } from '../recording/cursor.ts';
import { useRecordings } from '../recording/recording.ts';
import { useQuery } from '../recording/use-query.ts';
import { currentPath } from '../workspace/workspace.ts';

interface Activity {
  /** Null without a recording of this Masterplan. */
  readonly counts: ReadonlyMap<NodeKey, number> | null;
  readonly lit: ReadonlyMap<NodeKey, FiringMode>;
  /** The members of each path that is compacted at the cursor, in the order that facts flow. */
  readonly paths: readonly (readonly NodeKey[])[];
  /** A replay that has been asked for, and is not over. */
  readonly replay: { readonly fromUs: number } | null;
  /** The last firing that it has shown. */
  readonly replayed: Firing | null;
}

const STEP_MS = 110;
const MAX_REPLAY_STEPS = 70;
/** A light stays on for this many steps, so that the eye can follow the path. */
const TRAIL_STEPS = 2;

export const useActivity = create<Activity>(() => ({
  counts: null,
  lit: new Map(),
  paths: [],
  replay: null,
  replayed: null,
}));

/** Shows the firings again in their order, at a pace that can be followed: from the cursor, if that has been moved. */
export function replay(): void {
  const { atUs, isFollowing } = useCursor.getState();
  useActivity.setState({ replay: { fromUs: isFollowing ? 0 : atUs } });
}

export function endReplay(): void {
  if (useActivity.getState().replay !== null) useActivity.setState({ replay: null, replayed: null });
}

/** Draws nothing. It is a component so that an answer redraws only the cards that it changes. */
export function FollowCursor({ panel }: { panel: RefObject<Element | null> }): null {
  const seed = useAnalysis((analysis) => currentPath(analysis.seed));
  const open = useRecordings(({ current }) => current?.open);
  const isOwn = currentPath(open?.about?.seed ?? '') === seed;
  const { atUs, isFollowing } = useCursor();
  const wanted = useActivity((activity) => activity.replay);
  const isWhole = open?.progress === 1 && !open.isLive;
  const { data } = useQuery(panel, 'activity', isOwn ? [atUs] : null);
  const { data: compacted } = useQuery(
    panel,
    'compactedPaths',
    isOwn && open?.about?.settings.compaction ? [atUs] : null,
  );
  const order = useQuery(panel, 'firingOrder', isOwn && isWhole && wanted ? [wanted.fromUs] : null);
  const firings = wanted && isWhole && !order.isLoading ? order.data : undefined;
  const isOver = isFollowing && isWhole;

  useEffect(() => useActivity.setState({ counts: isOwn && data ? new Map(data.counts) : null }), [isOwn, data]);
  useEffect(() => {
    if (firings) return play(firings);
    return useActivity.setState({ lit: new Map(isOwn && !isOver ? data?.recent : []) });
  }, [wanted, firings, isOwn, isOver, data]);
  useEffect(() => {
    const paths = (isOwn && compacted) || [];
    if (!isEqual(paths, useActivity.getState().paths)) useActivity.setState({ paths });
  }, [isOwn, compacted]);
  useEffect(() => useCursor.subscribe((cursor) => cursor.isFollowing || endReplay()), []);
  return null;
}

/** @returns what stops it */
function play(firings: readonly Firing[]): () => void {
  const perStep = Math.ceil(firings.length / MAX_REPLAY_STEPS);
  let start = 0;
  const step = (): void => {
    if (start >= firings.length) return endReplay();
    const shown = firings.slice(Math.max(0, start - (TRAIL_STEPS - 1) * perStep), (start += perStep));
    useActivity.setState({ lit: new Map(shown.map(({ key, mode }) => [key, mode])), replayed: shown.at(-1) });
  };
  const timer = setInterval(step, STEP_MS);
  return () => clearInterval(timer);
}
