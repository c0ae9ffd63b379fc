/**
 * What reaches a run from outside once it has started.
 *
 * Invariant: the program, the settings and the log of these fix the trace.
 */
import type { ObjectId } from '../terms/value.ts';

export type Change = Readonly<
  /** `text` is a payload in Replicode, such as `(mk.val door status open)`. */
  | { kind: 'inject'; as: 'fact' | 'goal'; negated: boolean; text: string; forUs: number }
  /** `text` holds definitions. One whose label is in use takes the place of the old one. */
  | { kind: 'define'; text: string }
  | { kind: 'group-threshold'; group: ObjectId; name: string; value: number }
  | { kind: 'setting'; name: string; value: number }
  /** `drive` is the drive's entity. A `priority` of null gives it back its own. */
  | { kind: 'drive'; drive: ObjectId; muted: boolean; priority: number | null }
>;

/** An entry of the input log. It takes effect when `job` jobs have been done. */
export interface Input {
  readonly job: number;
  readonly atUs: number;
  readonly change: Change;
}
