/** What the compiler refuses to go beyond, so that no text can exhaust its stack, memory or time. */
export const SOURCE_LIMITS = {
  /** Characters in all the files of one Masterplan together. */
  sourceSize: 48_000_000,
  /** Atoms, sets and expressions written in all of them. */
  totalSize: 16_000_000,
  /** Objects, directives and sections of a world in all of them. */
  definitions: 2_000_000,
  /** Files that are being loaded inside one another. */
  loadDepth: 64,
  /** Sets and expressions inside one another, after macros. Code that walks a value may therefore recurse. */
  nesting: 200,
  /** Atoms, sets and expressions written in one definition or directive. */
  definitionSize: 1_000_000,
  /** Macros that are being expanded inside one another. */
  macroDepth: 64,
  /** Atoms, sets and expressions that macros add to one definition. */
  expansion: 100_000,
  /** Atoms, sets and expressions that macros add to the whole Masterplan. */
  totalExpansion: 4_000_000,
  /** Parameters of a macro. */
  macroParameters: 100,
  /** Atoms, sets and expressions that a local label may stand for outside a program, where each use is a copy. */
  copiedLabel: 100,
  /** Members of a class, after templates. */
  classMembers: 1000,
  /** Errors that are reported. As many warnings are. */
  diagnostics: 100,
} as const;
