/** A stretch of the author's own text. Lines and columns count from 1, in UTF-16 units; the end is exclusive. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface Diagnostic extends Location {
  readonly severity: 'error' | 'warning';
  /** Stable, in kebab case, such as `unknown-name`. */
  readonly code: string;
  readonly message: string;
  /** Other places that bear on it: an earlier definition, the body of a macro. */
  readonly related: readonly (Location & { readonly message: string })[];
}

export function formatDiagnostic({ file, line, column, severity, message }: Diagnostic): string {
  return `${file}:${line}:${column}: ${severity}: ${message}`;
}
