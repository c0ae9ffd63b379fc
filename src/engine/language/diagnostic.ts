/** A stretch of the author's own text. Lines and columns count from 1, in UTF-16 units; the end is exclusive. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** What the compiler knows that a fix needs. */
export type Remedy =
  | { readonly kind: 'respell'; readonly written: string; readonly meant: string }
  /** An object of this class has all its members but the last, `psln_thr`. */
  | { readonly kind: 'append-threshold'; readonly className: string; readonly given: number };

export interface Diagnostic extends Location {
  readonly severity: 'error' | 'warning';
  /** Stable, in kebab case, such as `unknown-name`. */
  readonly code: string;
  readonly message: string;
  /** Other places that bear on it: an earlier definition, the body of a macro. */
  readonly related: readonly (Location & { readonly message: string })[];
  readonly remedy?: Remedy;
}

export function formatDiagnostic({ file, line, column, severity, message }: Diagnostic): string {
  return `${file}:${line}:${column}: ${severity}: ${message}`;
}
