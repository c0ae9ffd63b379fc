import path from 'node:path';
import type { Diagnostic, Location } from '../engine/language/diagnostic.ts';
import { formatDiagnostic } from '../engine/language/diagnostic.ts';
import type { InputError } from '../host/target/input-error.ts';

/** Files are named the way the user named the target: in full, or from the working directory. */
export function asShown<Place extends Location>(place: Place, target: string): Place {
  if (path.isAbsolute(target) || !path.isAbsolute(place.file)) return place;
  return { ...place, file: path.relative('.', place.file) };
}

export function diagnosticAsShown(diagnostic: Diagnostic, target: string): Diagnostic {
  return { ...asShown(diagnostic, target), related: diagnostic.related.map((place) => asShown(place, target)) };
}

/** The diagnostic's line, then an indented one for each related place. */
export function printDiagnostic(diagnostic: Diagnostic): string {
  const notes = diagnostic.related.map(({ file, line, column, message }) => `  ${file}:${line}:${column}: ${message}`);
  return [formatDiagnostic(diagnostic), ...notes].join('\n');
}

export function printInputError(error: InputError): string {
  return error.diagnostics.length > 0 ? error.message : `error: ${error.message}`;
}
