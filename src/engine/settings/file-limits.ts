export const MEGABYTE = 2 ** 20;

/** What the command and the window refuse to read. */
export const FILE_LIMITS = {
  /** Bytes in a file that is read. */
  fileBytes: 128 * MEGABYTE,
  /** Bytes in a file that is opened in the window, formatted, fixed or promoted into. */
  editedBytes: 32 * MEGABYTE,
  /** Characters in a masterplan.json or settings.xml. */
  configSize: 1_000_000,
  /** Lists and objects inside one another in a masterplan.json. */
  jsonNesting: 100,
  /** Elements in a settings.xml. */
  xmlElements: 1000,
  /** Bytes in one message from a served window. A longer one closes the connection, which the window opens again. */
  windowMessageBytes: 256 * MEGABYTE,
} as const;
