import type { Report, TraceEvent } from '../trace/event.ts';

export interface RunOptions {
  /** Probes, warnings and errors. */
  readonly onReport?: (report: Report, atUs: number) => void;
  /** The whole trace, reports included. Without a listener no event is built. */
  readonly onEvent?: (event: TraceEvent) => void;
  /** Remember objects past their end, for `dump`. Memory then grows with the run. */
  readonly keepInvalidatedObjects?: boolean;
}

/** `failed` follows a report of severity `error`. */
export type RunStatus = 'running' | 'finished' | 'failed';

export interface DumpOptions {
  /** `models` is the living models and their states. */
  readonly only?: 'models';
  /** Leave out what the sources label, and all object numbers. */
  readonly ignoreNamedObjects?: boolean;
}

export interface Run {
  readonly nowUs: number;
  /** Works for about `workLimit` jobs. How a run is cut into slices never changes its trace. */
  advance(workLimit: number): RunStatus;
  /** The text of OpenAERA's `decompiled_objects.txt`, in pieces. */
  dump(options?: DumpOptions): Iterable<string>;
}
