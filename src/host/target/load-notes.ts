/** What the settings on load, and on what is done about it, mean. */
export const LOAD_NOTES = {
  compaction: ['Under load', 'A stable path of strong models is replaced by one generator, until the context changes.'],
} as const;
