/** What bounds the lists of the window. */
export const WINDOW_LIMITS = {
  /** Lines in the console. The oldest go, and are counted. */
  consoleLines: 10_000,
  /** Characters in one of them. A longer line is cut, and gives its length. */
  consoleLineLength: 2000,
  /** Problems listed. The rest are counted, and still marked in the editor. */
  problemsListed: 200,
  /** Tabs of open files that are drawn, around the active one. The rest are counted, and a click away. */
  tabs: 40,
  /** Folders searched for files. Go to File and the search for a seed miss the deepest. */
  searchedFolders: 2000,
} as const;
