import { compile } from '../engine/language/compile.ts';
import type { Diagnostic } from '../engine/language/diagnostic.ts';
import type { Program } from '../engine/language/program.ts';
import type { SyntaxTree } from '../engine/language/syntax/tree.ts';
import { fileLoader } from '../host/target/file-loader.ts';
import { InputError } from '../host/target/input-error.ts';
import type { TargetOptions } from '../host/target/resolve-target.ts';
import { resolveTarget } from '../host/target/resolve-target.ts';
import type { Target } from '../host/target/target.ts';
import { diagnosticAsShown } from './show-diagnostics.ts';

export interface LoadedTarget {
  readonly target: Target;
  /** Absent if any diagnostic is an error. */
  readonly program: Program | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** The canonical names of the sources. */
  readonly sources: readonly string[];
  readonly trees: readonly SyntaxTree[];
  /** Where each path that a source names has led: from, as written, to. */
  readonly links: readonly (readonly [string, string, string])[];
}

export interface CompiledTarget extends LoadedTarget {
  /** The target as the user named it. */
  readonly named: string;
  readonly program: Program;
}

/** Resolves and compiles what the user named. */
export function loadTarget(named: string, options: TargetOptions): LoadedTarget {
  const shown = (diagnostic: Diagnostic): Diagnostic => diagnosticAsShown(diagnostic, named);
  let target: Target;
  try {
    target = resolveTarget(named, options);
  } catch (error) {
    const isLocated = error instanceof InputError && error.diagnostics.length > 0;
    throw isLocated ? new InputError(error.diagnostics.map(shown)) : error;
  }
  const { seed, classes, load } = target;
  const links: [string, string, string][] = [];
  const resolve = (from: string, written: string): string => {
    const file = fileLoader.resolve(from, written);
    links.push([from, written, file]);
    return file;
  };
  const { program, diagnostics, files, trees } = compile({ seed, classes, load, loader: { ...fileLoader, resolve } });
  return {
    target,
    program,
    diagnostics: [...target.warnings, ...diagnostics].map(shown),
    sources: files,
    trees,
    links,
  };
}
