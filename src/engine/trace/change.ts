/**
 * What reaches a run from outside once it has started.
 *
 * Invariant: the program, the settings and the log of these fix the trace. Guarded by run/control/input-log.test.ts.
 */
import type { Diagnostic, Location } from '../language/diagnostic.ts';
import type { ObjectId } from '../terms/value.ts';
import type { DeviceAnswer, DeviceNote } from './outside.ts';
import type { Shown } from './shown.ts';

/** A definition that an edit has brought into a run. One that replaces another of its label keeps that one's id. */
export interface Defined {
  readonly id: ObjectId;
  readonly name: string;
  /** `restored`: it had been deleted, and is back because an edited state or model goes with it. */
  readonly how: 'added' | 'replaced' | 'restored' | 'removed';
  /** As Replicode, on one line. */
  readonly text: string;
  /** In the edited text, or for what was removed in the text before. */
  readonly location: Location;
}

export type Change = Readonly<
  /** `text` is a payload in Replicode, such as `(mk.val door status open)`. A goal on a drive's entity raises it. */
  | { kind: 'inject'; as: 'fact' | 'goal'; negated: boolean; text: string; forUs: number }
  /** `files` has the whole new text of each source that was edited. The run fills in `defined` as it logs the change. */
  | { kind: 'define'; files: Readonly<Record<string, string>>; defined?: readonly Defined[] }
  /** `name` is one of `GROUP_THRESHOLDS`. */
  | { kind: 'group-threshold'; group: ObjectId; name: string; value: number }
  /** `name` is one of `LIVE_SETTINGS`. */
  | { kind: 'setting'; name: string; value: number }
  /** `name` is one of `COUNTERMEASURES`. The meta-controller may hold it at a higher level. */
  | { kind: 'countermeasure'; name: string; level: number }
  /** `drive` is the drive's entity. A `priority` of null gives it back its own. */
  | { kind: 'drive'; drive: ObjectId; muted: boolean; priority: number | null }
  /** Handed to the device, which may refuse it. */
  | { kind: 'disturb'; thing: string; attribute: string; value: Shown }
  /** A command in the agent's place, in Replicode: `(cmd move [hand 5])`. */
  | { kind: 'act'; command: string }
>;

/** The real clock was ahead of the agent. It shows in the trace only through the times of the events. */
export interface ClockReading {
  readonly kind: 'clock';
}

/**
 * An entry of the input log. It takes effect when `job` jobs have been done. A reading moves the time to `atUs`.
 * A device's answer takes effect within a job, when the device is called on.
 */
export interface Input {
  readonly job: number;
  readonly atUs: number;
  readonly change: Change | ClockReading | DeviceNote | DeviceAnswer;
}

/** What is wrong with a change, or with a part of one. */
export type Fault = Pick<Diagnostic, 'message'> & { readonly location?: Location };

export type ChangeResult = Readonly<
  /** `skipped` lists the edits that only a restart can bring in, or says that the world refused a command. */
  | { status: 'applied'; defined: readonly Defined[]; skipped: readonly Fault[] }
  /** The run is as it was. */
  | { status: 'refused'; faults: readonly Fault[] }
>;
