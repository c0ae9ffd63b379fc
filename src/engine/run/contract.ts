import type { Device, DevicePort } from '../executive/device.ts';
import type { WorkListener } from '../executive/meter.ts';
import type { Listeners } from '../executive/reporter.ts';
import type { ObjectId } from '../terms/value.ts';
import type { Change, ChangeResult, Input } from '../trace/change.ts';
import type { Provenance, Rejection } from '../trace/event.ts';
import type { Agent } from './assemble.ts';
import type { OutsideWorld } from './outside/outside-device.ts';
import type { RunSummary } from './summary.ts';
import type { DetailNumbers } from './detail-numbers.ts';

export interface RunOptions extends Listeners {
  /** The input log of an earlier run, to be replayed. */
  readonly inputs?: readonly Input[];
  /** Hears each entry of the input log as it takes effect, replayed ones too. */
  readonly onInput?: (input: Input) => void;
  /** Hears what each job, and each part of one, is for. */
  readonly onWork?: WorkListener;
  /** A world to use in place of the one that `io_device` names. */
  readonly device?: (port: DevicePort) => Device;
  /** The same for one that a replay will not have. What it delivers enters the input log. */
  readonly outside?: OutsideWorld | undefined;
  /** Remember objects past their end, for `dump`. Memory then grows with the run. */
  readonly keepInvalidatedObjects?: boolean;
  /** As the compiler's loader has it, while the definitions are loaded. */
  readonly watchMemory?: (definitions: number) => void;
}

/** `failed` follows a report of severity `error`. */
export type RunStatus = 'running' | 'finished' | 'failed';

export interface DumpOptions {
  /** Leave out what the sources label, and all object numbers. */
  readonly ignoreNamedObjects?: boolean;
  /** Those that a trace of this run has given out. */
  readonly details?: DetailNumbers;
}

export interface Run {
  readonly agent: Agent;
  readonly nowUs: number;
  /** When the next job is due: `nowUs`, unless all that is due has been done. */
  readonly nextUs: number;
  /** How many jobs have been done. */
  readonly jobs: number;
  /** How many units of work they took. */
  readonly work: number;
  /** What an outside device keeps the run waiting for, in words. Until that has come, `advance` does no job. */
  readonly waitsFor: string | undefined;
  /**
   * Does exactly `workLimit` jobs, unless the run ends, waits, is halted or its next job is later than `untilUs`.
   * So `advance(Infinity, t)` does all up to and including the instant t, and `advance(n - run.jobs)` all up to job n.
   * How a run is cut into slices never changes its trace.
   */
  advance(workLimit: number, untilUs?: number): RunStatus;
  /** Takes effect before the next job, and enters the input log. A change that is refused leaves no mark. */
  apply(change: Change): ChangeResult;
  /** The real clock says `atUs`. If that is later than `nowUs`, what was due meanwhile will run late. */
  readClock(atUs: number): void;
  /** The text of OpenAERA's `decompiled_objects.txt`, in pieces. */
  dump(options?: DumpOptions): Iterable<string>;
  /**
   * What has been learned, as Replicode that the same Masterplan can load to go on from here, in pieces.
   * `includes` names the source files whose own states and models are to be written too, with their present ratings.
   * `replaced` is the text of an earlier export among those files, whose place this one will take.
   */
  exportModels(includes?: (file: string) => boolean, replaced?: string): Iterable<string>;
  /** Of the run so far. */
  summary(): RunSummary;
  /** The learned states and models that are alive, oldest first. */
  lessons(): (Provenance & { readonly model: ObjectId; readonly name: string; readonly atUs: number })[];
  /** The latest candidates that were not learned, oldest first. */
  rejections(): (Rejection & { readonly atUs: number })[];
}
