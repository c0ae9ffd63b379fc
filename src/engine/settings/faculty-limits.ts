/** What a faculty may be given, and what it holds however long it runs. */
export const FACULTY_LIMITS = {
  /** Timelines: combinations of symbols in one channel. More are an error. */
  channelSymbols: 1000,
  /** Timelines: weights of one component. More are an error. */
  weights: 2_000_000,
  /** Concepts: places on one map. No more are added. */
  places: 64,
  /** Concepts: procedures. No more are learned. */
  procedures: 32,
  /** Curiosity: entries in its experience. No more are kept. */
  entries: 10_000,
  /** Curiosity: options of one lever in one frame. Of more, it takes a sample. */
  options: 128,
  /** Design: experiences. The oldest go. */
  experiences: 300,
  /** Design: things that it keeps track of. It ignores any that come later. */
  things: 32,
} as const;
