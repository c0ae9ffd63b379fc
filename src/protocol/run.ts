/** What a run is given, and the digest of its trace that the window is given back. */
import type { Diagnostic } from '../engine/language/diagnostic.ts';
import type { Verdict } from '../engine/analysis/expectations/expectation.ts';
import type { Breakpoints, Hit } from '../engine/run/control/breakpoint.ts';
import type { Totals } from '../engine/run/recording/agent/totals.ts';
import type { ConsoleLine } from '../engine/run/recording/timeline/console-line.ts';
import type { Settings } from '../engine/settings/settings.ts';
import type { Change, ChangeResult } from '../engine/trace/change.ts';
import type { Snapshot } from './snapshot.ts';

export interface RunRequest {
  readonly snapshot: Snapshot;
  readonly settings: Settings;
  /** The file to record it in. Only the host sets this. */
  readonly record?: string;
  /** Obeyed before the first job. */
  readonly orders?: readonly RunOrder[];
}

export const STEPS = ['reduction', 'frame', 'command'] as const;
export type Step = (typeof STEPS)[number];

/** But for `changes`, none of these alters the trace, except that on the real clock they bear on what is late. */
export type RunOrder = Readonly<
  | { kind: 'pause' }
  /** Makes the `changes` first. Pauses again once all is done up to and including the instant `untilUs`. */
  | { kind: 'resume'; untilUs: number | null; changes?: readonly Change[] }
  | { kind: 'step'; step: Step; changes?: readonly Change[] }
  /** The agent's time for each unit of the wall's. Null is as fast as the run's clock allows. */
  | { kind: 'speed'; speed: number | null }
  | { kind: 'breakpoints'; breakpoints: Breakpoints }
>;

export interface Pause {
  /** Counts a run's pauses, since several batches may tell of one. */
  readonly number: number;
  readonly reason: 'asked' | 'breakpoint' | 'step' | 'time';
  readonly hits: readonly Hit[];
}

export const NO_RUN: ChangeResult = { status: 'refused', faults: [{ message: 'No agent is running.' }] };

export type { ConsoleLine };

/** All that happened since the previous batch. Its size does not grow with the number of events. */
export interface RunBatch {
  readonly nowUs: number;
  readonly lines: readonly ConsoleLine[];
  /** Of the whole run so far. */
  readonly totals: Totals;
  /** Null while the run is going. */
  readonly pause: Pause | null;
  /** What an outside device keeps the run waiting for, in words. */
  readonly waiting: string | null;
}

/** What a run has learned, as Replicode, and the file that it belongs in. */
export interface LearnedModels {
  readonly file: string;
  readonly text: string;
  /** What that file held, if the run loaded it. */
  readonly replaced: string | null;
  /** Why it must not be replaced, if it must not. */
  readonly objection: string | null;
}

/** The end of a process that gave no answer. */
export type CutShort = Readonly<{ status: 'stopped' } | { status: 'crashed'; reason: string }>;

export type RunEnd = Readonly<{ status: 'finished' | 'failed'; models: LearnedModels }> | CutShort;

/** `errors` holds the expectations that cannot be read, in which case nothing ran, or the error that ended the run. */
export type TestEnd =
  Readonly<{ status: 'checked'; verdicts: readonly Verdict[]; errors: readonly Diagnostic[] }> | CutShort;

export interface TestProgress {
  readonly nowUs: number;
  /** As in a batch. */
  readonly waiting: string | null;
  /** The latest that an outside device has said. */
  readonly note: string | null;
}

/** What the host may ask of a run process. */
export interface RunProcessApi {
  run(request: RunRequest): Promise<RunEnd>;
  steer(order: RunOrder): Promise<void>;
  change(change: Change): Promise<ChangeResult>;
  test(request: RunRequest): Promise<TestEnd>;
}

/** What a run process may ask of the host. */
export interface RunListener<Progress = RunBatch> {
  progress(progress: Progress): Promise<void>;
}
