/** What a run tells of its own load, and of what is done about it. */
import type { Countermeasure, Levels } from '../settings/countermeasures.ts';
import type { ObjectId } from '../terms/value.ts';

/** Each number describes the time since the sample before. */
export interface Sample {
  /** In units. */
  readonly work: number;
  /** The work as a share of the capacity. */
  readonly load: number;
  /** The mean wait of a reduction. */
  readonly reductionLatencyUs: number;
  /** The mean and the longest wait of a timer, deadline or update, from when it fell due. */
  readonly eventLatencyUs: number;
  readonly worstLatencyUs: number;
  /** The mean time to spare before each instant at which something was due. It is negative for an agent that is behind. */
  readonly aheadUs: number;
  /** The most reductions that waited at once. */
  readonly queueDepth: number;
  /** The views that are alive now. */
  readonly memory: number;
}

export type CountermeasureSource = 'settings' | 'hand' | 'program' | 'controller';

export type LoadEvent = Readonly<
  /** `from` holds the `perf` fact. `levels` are those that were in force. */
  | ({ kind: 'sampled'; from: readonly ObjectId[]; levels: Readonly<Levels> } & Sample)
  /** The level in force has changed. `from` holds the controller's `perf` fact, or the inputs of the program `by`. */
  | {
      kind: 'countermeasure';
      name: Countermeasure;
      level: number;
      was: number;
      source: CountermeasureSource;
      by?: ObjectId;
      from: readonly ObjectId[];
    }
  /** The top-level model `by` leaves the drive in `from` waiting, for its low priority. */
  | { kind: 'drive-shed'; by: ObjectId; from: readonly ObjectId[]; priority: number }
>;
