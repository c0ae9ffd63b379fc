/** What bounds the memory of learning, however long an agent runs. */
export const LEARNING_LIMITS = {
  /** Learned states and models alive at once. Past this nothing new is learned until some are deleted. */
  learned: 100_000,
  /** Failed models remembered, so that they are not learned again. The one that came up least recently goes first. */
  blackList: 100_000,
  /** Members of a learned state. More facts than this that coincide make no state. */
  stateMembers: 16,
  /** Members of a learned state that say the same of different things. It would hold for every choice of that many. */
  alikeMembers: 3,
  /** Facts in a chain that links a thing to a cause. */
  linkingChain: 3,
  /** The latest rejected candidates that a run can be asked for. The trace has them all. */
  rejections: 1000,
  /** Kinds of change, event and target for which samples or ratings are kept. The least recent goes first. */
  tableEntries: 10_000,
  /** Samples kept for fitting one guard. The oldest is dropped. */
  samples: 8,
  /** The latest events that the cross extractor tries as causes of another. */
  crossCauses: 16,
  /** Possible causes that it keeps in mind for one event. The least recent goes first. */
  crossLinks: 32,
  /** A target's success rate is an average over about this many of its latest outcomes. */
  ratedOutcomes: 16,
};
