import type { Device, DevicePort } from '../executive/device.ts';
import type { Listeners } from '../executive/reporter.ts';
import type { ObjectId } from '../terms/value.ts';
import type { Input } from '../trace/change.ts';
import type { Provenance, Rejection } from '../trace/event.ts';
import type { Agent } from './assemble.ts';

export interface RunOptions extends Listeners {
  /** The input log of an earlier run, to be replayed. */
  readonly inputs?: readonly Input[];
  /** A world to use in place of the one that `io_device` names. */
  readonly device?: (port: DevicePort) => Device;
  /** Remember objects past their end, for `dump`. Memory then grows with the run. */
  readonly keepInvalidatedObjects?: boolean;
}

/** `failed` follows a report of severity `error`. */
export type RunStatus = 'running' | 'finished' | 'failed';

export interface DumpOptions {
  /** Leave out what the sources label, and all object numbers. */
  readonly ignoreNamedObjects?: boolean;
}

export interface Run {
  readonly agent: Agent;
  readonly nowUs: number;
  /** Works for about `workLimit` jobs. How a run is cut into slices never changes its trace. */
  advance(workLimit: number): RunStatus;
  /** The text of OpenAERA's `decompiled_objects.txt`, in pieces. */
  dump(options?: DumpOptions): Iterable<string>;
  /**
   * What has been learned, as Replicode that the same Masterplan can load to go on from here, in pieces.
   * `includes` names the source files whose own states and models are to be written too, with their present ratings.
   * `replaced` is the text of an earlier export among those files, whose place this one will take.
   */
  exportModels(includes?: (file: string) => boolean, replaced?: string): Iterable<string>;
  /** The learned states and models that are alive, oldest first. */
  lessons(): (Provenance & { readonly model: ObjectId; readonly name: string; readonly atUs: number })[];
  /** The latest candidates that were not learned, oldest first. */
  rejections(): (Rejection & { readonly atUs: number })[];
}
