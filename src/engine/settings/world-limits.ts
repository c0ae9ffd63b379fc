/** What bounds the work of a world file. Going past either ends the run. */
export const WORLD_LIMITS = {
  /** Statements carried out, elements gone through and parts of values stored, commands included. */
  stepsPerFrame: 1_000_000,
  /** Delayed effects, delayed readings and scripted events that wait at once. */
  waiting: 1_000_000,
} as const;
