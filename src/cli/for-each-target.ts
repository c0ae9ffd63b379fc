import { InputError } from '../host/target/input-error.ts';
import { ExitCode } from './exit-code.ts';
import type { Output } from './output.ts';
import { printInputError } from './show-diagnostics.ts';

/** Gives the gravest exit code. A target that cannot be used does not keep the others from their turn. */
export async function forEachTarget(
  targets: readonly string[],
  output: Output,
  act: (target: string) => Promise<ExitCode>,
): Promise<ExitCode> {
  let gravest: ExitCode = ExitCode.fine;
  for (const target of targets) {
    const exitCode = await act(target).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      output.message(printInputError(error));
      return ExitCode.usage;
    });
    if (exitCode > gravest) gravest = exitCode;
    if (exitCode === ExitCode.interrupted) break;
  }
  return gravest;
}
