import type { Declarations } from '../preprocess/declarations.ts';
import type { Files } from '../preprocess/files.ts';
import type { Macros } from '../preprocess/macros.ts';
import type { Reporter } from '../reporter.ts';
import type { Resolutions } from '../resolutions.ts';
import type { Words } from '../syntax/words.ts';
import type { Scope } from './scope.ts';

/** What the parts of the checker share during one compilation. */
export interface Context {
  readonly words: Words;
  readonly files: Files;
  readonly declarations: Declarations;
  readonly macros: Macros;
  readonly scope: Scope;
  readonly reporter: Reporter;
  readonly resolutions: Resolutions | undefined;
  readonly nativePrograms: readonly string[];
}

/** The kind of code around a form, which decides what variables, wildcards and labels mean in it. */
export type Region =
  /** Outside programs, states and models. */
  | 'data'
  | 'program'
  /** The first member of a `ptn` or `|ptn`. */
  | 'skeleton'
  /** The template or the patterns of a state or model. */
  | 'pattern'
  /** The guards of a state or model. */
  | 'guard'
  /** Inside something whose meaning an error has hidden. All is allowed, so that no other error follows from it. */
  | 'unknown';
