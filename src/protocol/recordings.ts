/** What the window may ask about recordings. A process of its own answers, so neither the host nor a run ever waits. */
import { RECORDING_LIMITS } from '../engine/settings/recording-limits.ts';
import type { Ending } from '../engine/run/recording/blocks.ts';
import type { Answer, Arguments, Query } from '../engine/run/recording/queries.ts';
import type { Settings } from '../engine/settings/settings.ts';
import type { Snapshot } from './snapshot.ts';

export type { Answer, Arguments, Ending, Query };

export const RECORDING_EXTENSION = '.mprun';

export function isRecordingFile(path: string): boolean {
  return path.toLowerCase().endsWith(RECORDING_EXTENSION);
}

/** For the automatic recordings of all projects together. */
export const SHELF_BUDGET = { bytes: RECORDING_LIMITS.shelfBytes, files: RECORDING_LIMITS.shelfFiles } as const;

export const EXPORT_FORMATS = ['jsonl', 'csv', 'perfetto', 'visualizer'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface RecordingInfo {
  readonly path: string;
  /** Null while the run has yet to start. */
  readonly about: {
    readonly title: string;
    readonly seed: string;
    /** The version of the product that made it. */
    readonly product: string;
    readonly startedAtMs: number;
    readonly settings: Settings;
  } | null;
  readonly bytes: number;
  readonly endUs: number;
  /** Null while it is live, and for good if its process was killed. */
  readonly ending: Ending | null;
  /** Its run goes on, or is paused. */
  readonly isLive: boolean;
}

export interface OpenRecording extends RecordingInfo {
  readonly handle: number;
  /** Changes whenever an answer may have. */
  readonly revision: number;
  /** How much of the file has been read, from 0 to 1. */
  readonly progress: number;
  /** Queries can be asked. They cover what has been read. */
  readonly isReady: boolean;
  /** Both are above 0 if the oldest events have made room for newer ones. */
  readonly startUs: number;
  readonly firstSeq: number;
  readonly endSeq: number;
  /** Why the rest of the file cannot be read, or its sources not compiled. */
  readonly warning: string | null;
}

export interface QueryRequest {
  readonly handle: number;
  /** Chosen by the window, to cancel the query by or to ask how far it is. */
  readonly ticket: number;
  /** A `Query`, and its `Arguments`. */
  readonly query: string;
  readonly given: readonly unknown[];
}

export interface ExportRequest extends Pick<QueryRequest, 'handle' | 'ticket'> {
  readonly format: ExportFormat;
  /** A file, or for the Visualizer a folder. */
  readonly to: string;
}

export interface Exported {
  /** Why the other tool may not show all of it. */
  readonly warning: string | null;
}

export interface RecordingsApi {
  /** The automatic recordings, newest first. */
  listRecordings(): Promise<readonly RecordingInfo[]>;
  /** Answers after a short while, however long the file is. `readRecording` goes on from there. */
  openRecording(path: string): Promise<OpenRecording>;
  /** Reads on for a short while: more of a long file, or what a live run has added. */
  readRecording(handle: number): Promise<OpenRecording>;
  closeRecording(handle: number): Promise<void>;
  /** The text that ran, which the files on disk may no longer have. */
  recordedSources(handle: number): Promise<Snapshot>;
  /** Gives the query's `Answer`, or fails if it is cancelled. */
  queryRecording(request: QueryRequest): Promise<unknown>;
  /** Replaces nothing. Its ticket serves as that of a query does. */
  exportRecording(request: ExportRequest): Promise<Exported>;
  /** From 0 to 1, or null if the query is over. */
  queryProgress(ticket: number): Promise<number | null>;
  cancelQuery(ticket: number): Promise<void>;
  /** Copies a recording out of the budget's reach, and replaces nothing. */
  saveRecording(path: string, to: string): Promise<void>;
  /** Only an automatic recording, and only if it is neither live nor open. */
  deleteRecording(path: string): Promise<void>;
}

/** What the host may ask of a reader process. It has checked the paths. */
export interface ReaderApi extends Omit<RecordingsApi, 'listRecordings'> {
  listRecordings(folder: string): Promise<readonly RecordingInfo[]>;
  /** Says how a run ended whose process could not. */
  sealRecording(path: string, ending: Ending): Promise<void>;
  pruneRecordings(folder: string, budgetBytes: number, mostFiles: number): Promise<void>;
}
