import type { Diagnostic } from '../engine/language/diagnostic.ts';
import { InputError } from '../host/target/input-error.ts';
import type { TargetOptions } from '../host/target/resolve-target.ts';
import { ExitCode } from './exit-code.ts';
import { loadTarget } from './load-target.ts';
import type { Output } from './output.ts';
import { printDiagnostic, printInputError } from './show-diagnostics.ts';

export interface LintOptions extends TargetOptions {
  readonly json?: boolean;
}

/** A target that cannot be read does not keep the others from being checked. */
export function lintCommand(targets: readonly string[], options: LintOptions, output: Output): ExitCode {
  const found: (readonly Diagnostic[])[] = [];
  let hasUnusableTarget = false;
  for (const named of targets) {
    try {
      found.push(loadTarget(named, options).diagnostics);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      hasUnusableTarget = true;
      if (error.diagnostics.length === 0) output.message(printInputError(error));
      found.push(error.diagnostics);
    }
  }
  // Targets often share a classes file, whose faults would come once for each.
  const byText = new Map(found.flat().map((diagnostic) => [printDiagnostic(diagnostic), diagnostic]));
  const diagnostics = [...byText.values()];
  if (options.json) output.print(`${JSON.stringify(diagnostics, null, 2)}\n`);
  else for (const text of byText.keys()) output.print(`${text}\n`);
  if (hasUnusableTarget) return ExitCode.usage;
  return diagnostics.some(({ severity }) => severity === 'error') ? ExitCode.faulty : ExitCode.fine;
}
