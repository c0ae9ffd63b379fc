/** What bounds the work of a run. All of it is counted in work, never in wall time, so a limit bites the same way each time. */
export const RUN_LIMITS = {
  /** Generations of reductions with no time passing. Then there is a warning, and the clock moves on. */
  generations: 100,
  /** Reductions in a frame that has met that limit, after which each step of the clock gets one generation only. */
  reductionsPerFrame: 80_000,
  /** Generations after which events that are a whole frame late go first, so that a backlog cannot starve them. */
  generationsWhenLate: 16,
  /** Reductions waiting at once. More end the run. */
  queuedReductions: 400_000,
  /** Timers and delayed injections waiting at once. More end the run. */
  events: 1_000_000,
  /** Timers that are set for the very instant in which they are set. More in one instant end the run. */
  immediateTimers: 100_000,
  /** Views injected by programs that are alive at once. More end the run. */
  injectedViews: 1_000_000,
  /** Parts of an object, labelled value or result of `red` that a program builds. More end the run. */
  valueSize: 100_000,
  /** Sets and expressions inside one another in such a value. More end the run. */
  valueNesting: 190,
  /** Elements that one `red` tries, with those of any `red` inside it. More end the run. */
  redElements: 1_000_000,
  /** Partial matches of one program. More end the run. */
  partialMatches: 200_000,
  /** Steps of a chain of predictions or assumptions after which a model no longer goes on from its own. */
  predictionDepth: 16,
  /** Steps that follow from one prediction, assumption or real goal with no new fact. Past it, a warning, and it is followed no further. */
  cascade: 10_000,
  /** The same, once a state or model has worked on what follows from its own result. */
  circularCascade: 250,
  /**
   * Outcomes, and predictions from predictions, that `debug` keeps in each `goal_pred_success_resilience` frames.
   * The others last as they would without it.
   */
  keptForDebug: 10_000,
  /** Combinations of facts that one state may try for one input or goal. Then the join stops. */
  joinSteps: 200_000,
  /** Goals that one simulation may raise. */
  subgoals: 50_000,
  /** Situations that one simulation may look at. Then the search stops. */
  situations: 20_000,
  /** Frames that aiming looks ahead. */
  forecastFrames: 256,
} as const;
