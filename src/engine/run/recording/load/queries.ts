import { CompactionHistory } from '../../../trace/compaction.ts';
import type { IndexClass } from '../../../trace/store.ts';
import type { Profile } from '../../profile/profile.ts';
import { profileRun, type Span } from '../../profile/profiler.ts';
import type { Sliced } from '../../sliced.ts';
import type { Recording } from '../recording.ts';
import { runAgain } from '../replay.ts';
import { loadPlots, surge } from './plots.ts';
import { LevelIndex, loadAt, standing } from './standing.ts';

/** Every host of the reader has it. Nothing but a profile's wall times depends on it. */
declare const performance: { now(): number };

/** Runs the recording again, with no trace, as far as it goes. */
function profile(recording: Recording, span: Span | null): Sliced<Profile> {
  const toUs = Math.min(span?.toUs ?? Infinity, recording.endUs);
  const within = { fromUs: Math.min(span?.fromUs ?? 0, toUs), toUs };
  return profileRun(
    (options) => runAgain(recording, options),
    () => performance.now(),
    within,
  );
}

/** The names of the members of each path that is compacted then, in the order that facts flow. */
function compactedPaths({ store, names }: Recording, atUs: number): string[][] {
  const paths = store.index(CompactionHistory).pathsAt(atUs);
  return paths.map(({ path }) => path.flatMap((id) => names.nameOf(id) ?? []));
}

export const LOAD_QUERIES = { compactedPaths, loadAt, loadPlots, profile, standing, surge };
export const LOAD_INDEXES: readonly IndexClass[] = [LevelIndex, CompactionHistory];
