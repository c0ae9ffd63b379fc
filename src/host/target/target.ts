import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import type { DumpOptions } from '../../engine/run/contract.ts';
import type { Settings } from '../../engine/settings/settings.ts';

/** The objects to write when a run ends. */
export interface DumpRequest extends DumpOptions {
  /** Standard output if absent. */
  readonly file?: string;
  readonly keepInvalidatedObjects: boolean;
}

/** States and models to write as Replicode when a run ends. */
export interface ModelsRequest {
  /** Standard output if absent. */
  readonly file?: string;
  /** Otherwise the sources' own are written too. */
  readonly learnedOnly: boolean;
}

/** The trace that the AERA Visualizer reads. */
export interface RuntimeOutRequest {
  /** Standard output if absent. */
  readonly file?: string;
  /** The mask of `trace_levels`. All lines if absent. */
  readonly levels?: number;
}

/** All that is needed to compile and run one Masterplan. Files go by their canonical, absolute names. */
export interface Target {
  readonly seed: string;
  /** The bundled classes file if absent. */
  readonly classes?: string;
  /** Compiled after the seed. */
  readonly load: readonly string[];
  readonly settings: Settings;
  /** The opt-in rules of lint that the project asks for. */
  readonly lint?: { readonly openaera?: boolean };
  readonly title?: string;
  readonly description?: string;
  readonly dump?: DumpRequest;
  readonly models?: ModelsRequest;
  readonly runtimeOut?: RuntimeOutRequest;
  /** About the settings file: what it asks for and will not get. */
  readonly warnings: readonly Diagnostic[];
}
