import { MEGABYTE } from './file-limits.ts';

/** What bounds the room that recordings take. */
export const RECORDING_LIMITS = {
  /** Bytes in one recording, unless `--record-budget` says otherwise. Past it the older half of the events goes. */
  recordingBytes: 64 * MEGABYTE,
  /** Bytes in all the recordings that the window keeps by itself. Past it the oldest go. */
  shelfBytes: 1024 * MEGABYTE,
  /** The number of those recordings. Past it the oldest go. */
  shelfFiles: 100,
  /** Bytes that one block of a recording may unpack to. A larger one counts as damage. */
  blockBytes: 500 * MEGABYTE,
} as const;
