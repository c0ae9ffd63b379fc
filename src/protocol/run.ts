/** What a run is given, and the digest of its trace that the window is given back. */
import type { Diagnostic, Location } from '../engine/language/diagnostic.ts';
import type { Verdict } from '../engine/analysis/expectations/expectation.ts';
import type { Settings } from '../engine/settings/settings.ts';
import type { ObjectId } from '../engine/terms/value.ts';
import type { Snapshot } from './snapshot.ts';

export interface RunRequest {
  readonly snapshot: Snapshot;
  readonly settings: Settings;
}

export interface ConsoleLine {
  readonly atUs: number;
  readonly kind:
    'probe' | 'command' | 'drive-met' | 'drive-failed' | 'no-plan' | 'learned' | 'deleted' | 'warning' | 'error';
  readonly text: string;
  /** A problem's stable code. */
  readonly code?: string;
  readonly location?: Location;
}

/** Goals flow backward; predictions flow forward, from what was observed or within a simulated plan. */
export type FiringMode = 'goal' | 'simulated' | 'real';

export interface Firing {
  readonly id: ObjectId;
  readonly atUs: number;
  readonly mode: FiringMode;
}

/** All that happened since the previous batch. Its size does not grow with the number of events. */
export interface RunBatch {
  readonly nowUs: number;
  readonly lines: readonly ConsoleLine[];
  /** How many of the states and models that this run has learned are alive. */
  readonly learned: number;
  /** How often each definition fired. */
  readonly counts: readonly (readonly [ObjectId, number])[];
  /** The order of firing, for the first stretch of the run only. */
  readonly firings: readonly Firing[];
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

/** What the host may ask of a run process. */
export interface RunProcessApi {
  run(request: RunRequest): Promise<RunEnd>;
  test(request: RunRequest): Promise<TestEnd>;
}

/** What a run process may ask of the host. The progress of a test is its time in µs. */
export interface RunListener<Progress = RunBatch> {
  progress(progress: Progress): Promise<void>;
}
