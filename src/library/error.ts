import type { Diagnostic } from './api.ts';

/** A Masterplan, a setting, a file or a device is at fault. The message is fit to show as it is. */
export class MasterplanError extends Error {
  override readonly name = 'MasterplanError';
  /** Empty when the fault has no place in a file. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(
    message: string,
    details: { readonly diagnostics?: readonly Diagnostic[]; readonly cause?: unknown } = {},
  ) {
    super(message, 'cause' in details ? { cause: details.cause } : undefined);
    this.diagnostics = details.diagnostics ?? [];
  }
}
