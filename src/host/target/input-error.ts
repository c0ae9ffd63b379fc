import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import { formatDiagnostic } from '../../engine/language/diagnostic.ts';

/** What the user named or configured cannot be used. The message is complete, and fit to show as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** Empty when the fault has no place in a file. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(fault: string | readonly Diagnostic[]) {
    super(typeof fault === 'string' ? fault : fault.map(formatDiagnostic).join('\n'));
    this.diagnostics = typeof fault === 'string' ? [] : fault;
  }
}

/** Why a file operation failed, without the call and path that Node wraps around the reason. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? message;
}
