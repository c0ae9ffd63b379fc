export const ExitCode = {
  fine: 0,
  /** The Masterplan has errors. */
  faulty: 1,
  /** Wrong usage, or a file that cannot be read or written. */
  usage: 2,
  /** What a shell reports for Ctrl-C. */
  interrupted: 130,
} as const;

export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];
