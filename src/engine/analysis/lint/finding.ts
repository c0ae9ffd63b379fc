import type { Diagnostic } from '../../language/diagnostic.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Fix } from '../edits.ts';

export interface Finding extends Diagnostic {
  /** Alternatives, the best first. `lint --fix` applies the first, unless it is a choice. */
  readonly fixes: readonly Fix[];
}

export interface LintOptions {
  /** Also mark what OpenAERA would not compile. */
  readonly openaera?: boolean;
  /** For that rule, since a loader leaves the byte order mark out of a file's text. */
  readonly hasBom?: (file: string) => boolean;
  /** Those that the Masterplan would run with, for the length of a frame and for the device. */
  readonly settings?: Settings;
}
