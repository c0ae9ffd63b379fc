/** What one simulator may cost. docs/devices.md states these. */
export const TCP_LIMITS = {
  messageBytes: 4 * 2 ** 20,
  variablesPerMessage: 10_000,
  /** Of the frames that wait for the agent. At either, reading stops until there is room. */
  queuedFrames: 256,
  queuedBytes: 8 * 2 ** 20,
  /** Of the commands that the simulator has not read. Past it they are refused. */
  unsentBytes: 2 ** 20,
  /** Of each kind. */
  notes: 20,
  /** A longer silence gets a warning. */
  silenceMs: 3000,
  redialMs: 1000,
} as const;
