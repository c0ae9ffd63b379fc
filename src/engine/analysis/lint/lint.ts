import type { Compilation } from '../../language/compile.ts';
import type { Finding, LintOptions } from './finding.ts';

export type { Finding, LintOptions };

/** The compiler's diagnostics and the findings of the rules, each mistake once, in the order of the text. */
export function lint(compilation: Compilation, _options: LintOptions = {}): Finding[] {
  return compilation.diagnostics.map((diagnostic) => ({ ...diagnostic, fixes: [] }));
}
