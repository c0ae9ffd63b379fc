/** What bounds a physical world. A scene that goes past one is in error. */
export const PHYSICS_LIMITS = {
  /** Bodies and joints at once. */
  parts: 500,
  /** Things that `new` makes in a run, be they bodies or not. */
  made: 100_000,
  /** Bodies with an arm, the agent's included. Each takes one of the simulation's 16 collision groups. */
  actors: 8,
  /** Metres from the origin. Beyond it, single precision is coarser than the tenth of a millimetre that is reported. */
  distance: 500,
  /** Directions in one `look`. */
  beams: 256,
} as const;
