/** What bounds the work of a run. All of it is counted in work, never in wall time, so a limit bites the same way each time. */
export const RUN_LIMITS = {
  /** Generations of reductions after which time moves on anyway, so that a program that feeds itself cannot stop the clock. */
  generations: 100,
  /** Reductions in a frame that has met that limit, after which each step of the clock gets one generation only. */
  reductionsPerFrame: 80_000,
  /** Reductions waiting at once. More end the run. */
  queuedReductions: 400_000,
  /** Timers and delayed injections that are due in one instant, or waiting at once. More end the run. */
  events: 2_000_000,
  /** Partial matches of one program. More end the run. */
  partialMatches: 200_000,
  /** Steps of a chain of predictions after which a model no longer predicts from its own predictions. */
  predictionDepth: 16,
  /** Combinations of facts that one state may try for one input or goal. */
  joinSteps: 200_000,
  /** Goals that one drive or goal may raise. */
  subgoals: 50_000,
  /** Situations that one simulation may look at. */
  situations: 20_000,
  /** Plans remembered for one target, to notice that the agent is going in a circle. */
  plansRemembered: 64,
} as const;
