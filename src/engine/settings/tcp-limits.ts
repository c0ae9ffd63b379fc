import { MEGABYTE } from './file-limits.ts';

/** What one simulator may cost. */
export const TCP_LIMITS = {
  /** Simulators of one run. More addresses are refused. */
  connections: 32,
  /** Bytes in one message. A longer one closes the connection. */
  messageBytes: 4 * MEGABYTE,
  /** Variables in one message. One with more is dropped. */
  variablesPerMessage: 10_000,
  /** Frames that wait for the agent. Then reading stops until there is room. */
  queuedFrames: 256,
  /** Bytes in those frames, likewise. */
  queuedBytes: 8 * MEGABYTE,
  /** Bytes of commands that the simulator has not read. Past it they are refused. */
  unsentBytes: MEGABYTE,
  /** Warnings of each kind. */
  notes: 20,
  /** Milliseconds of silence. A longer one gets a warning. */
  silenceMs: 3000,
  /** Milliseconds between attempts to dial. */
  redialMs: 1000,
} as const;
