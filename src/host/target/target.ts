import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import type { DumpOptions } from '../../engine/run/contract.ts';
import type { Settings } from '../../engine/settings/settings.ts';

/** Text to write when a run ends. */
export interface DumpRequest extends DumpOptions {
  /** Standard output if absent. */
  readonly file?: string;
  readonly keepInvalidatedObjects: boolean;
}

/** All that is needed to compile and run one Masterplan. Files go by their canonical, absolute names. */
export interface Target {
  readonly seed: string;
  /** The bundled classes file if absent. */
  readonly classes?: string;
  readonly settings: Settings;
  readonly title?: string;
  readonly description?: string;
  readonly dumps: readonly DumpRequest[];
  /** About the settings file: what it asks for and will not get. */
  readonly warnings: readonly Diagnostic[];
}
