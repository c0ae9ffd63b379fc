/** What the commands and panels take on. */
export const TOOL_LIMITS = {
  /** Shards of one sweep. More are refused. */
  shards: 10_000,
  /** Runs of one comparison or sweep. More are refused. */
  runs: 100_000,
  /** Seeds of a comparison in the window. */
  seedsInWindow: 100,
  /** Recordings that one window has open at once. Another is refused. */
  openRecordings: 8,
  /** Matches of a search in the project. Then it stops. */
  searchMatches: 2000,
  /** Characters in the file of a graph's pins. A longer one counts as damaged. */
  pinsSize: 2_000_000,
  /** Rounds of linting and mending in one `lint --fix`. */
  fixRounds: 20,
  /** Further questions that one why not follows up. A large run gets fewer. */
  inquiries: 3000,
  /** Such questions that are open inside one another. */
  inquiryDepth: 24,
  /** Combinations of inputs that why not tries for one instance of a program. */
  trialCombinations: 20_000,
  /** Goals and situations that its trial plans may look at, after which it starts no other. */
  trialEffort: 200_000,
} as const;
