/** What bounds the memory and the work of the law extractor, however long an agent runs. */
export const LAW_LIMITS = {
  /** Readings, commands and numbers of commands that it follows. It ignores any that come later. */
  columns: 32,
  /** Different symbols among the values of those readings. A reading with a later one is ignored. */
  symbols: 64,
  /** Cases kept for each law of a reading. The oldest go, those that were surprises last. */
  cases: 40,
  /** Laws of one reading. Those that explain fewest cases go first. */
  laws: 16,
  /** Divisions that lead to one rule. Past it the law of most of the latest cases stands, if any. */
  depth: 6,
} as const;
