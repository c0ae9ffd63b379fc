/** Turns the faults of the compiler and the host into the library's one kind of error. */
import { inspect } from 'node:util';
import { formatDiagnostic, type Diagnostic as InnerDiagnostic } from '../engine/language/diagnostic.ts';
import { didYouMean } from '../engine/language/spelling.ts';
import { InputError } from '../host/target/input-error.ts';
import type { Diagnostic } from './api.ts';
import { MasterplanError } from './error.ts';

export function publicDiagnostic(diagnostic: InnerDiagnostic): Diagnostic {
  const { severity, code, message, file, line, column, endLine, endColumn } = diagnostic;
  return { severity, code, message, file, line, column, endLine, endColumn };
}

export function errorOf(diagnostics: readonly InnerDiagnostic[]): MasterplanError {
  const message = diagnostics.map(formatDiagnostic).join('\n');
  return new MasterplanError(message, { diagnostics: diagnostics.map(publicDiagnostic) });
}

export function withPublicErrors<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw error.diagnostics.length > 0 ? errorOf(error.diagnostics) : new MasterplanError(error.message);
  }
}

/** Whatever a caller gave, briefly. */
export function shown(given: unknown): string {
  return inspect(given, { breakLength: Infinity, maxArrayLength: 6, maxStringLength: 60 });
}

/** JavaScript has no type checker to find a misspelt key, which would otherwise be ignored. */
export function checkKeys(given: object, known: readonly string[], noun: string): void {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new MasterplanError(`The ${noun}s must be an object, not ${shown(given)}.`);
  }
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  throw new MasterplanError(`There is no ${noun} named "${unknown}".${didYouMean(unknown, known)}`);
}

export function checkString(given: string, what: string): string {
  if (typeof given === 'string') return given;
  throw new MasterplanError(`${what} must be a string, not ${shown(given)}.`);
}
