import type { Diagnostic } from './diagnostic.ts';
import type { Loader } from './loader.ts';
import type { Program } from './program.ts';

export interface CompileRequest {
  readonly seed: string;
  /** Compiled before the seed. By default, the bundled `user.classes.replicode`. */
  readonly classes?: string;
  readonly loader: Loader;
}

export interface Compilation {
  /** Present only if no diagnostic is an error. */
  readonly program: Program | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** Every file that was read, bundled ones included. */
  readonly files: readonly string[];
}

export declare function compile(request: CompileRequest): Compilation;
