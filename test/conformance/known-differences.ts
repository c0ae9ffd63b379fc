export interface KnownDifference {
  /** As the test is named, such as `public/examples/helgi`. */
  readonly case: string;
  /** As a failing test prints them: `- ` before an expected line that we leave out, `+ ` before one that we add. */
  readonly lines: readonly string[];
  /** Why the expected file is wrong. */
  readonly reason: string;
}

/** Where OpenAERA's recorded outcome is wrong. A case must differ in exactly these lines, so a stale entry fails. */
export const KNOWN_DIFFERENCES: readonly KnownDifference[] = [];
