import type { ModelGraph } from '../../engine/analysis/model-graph.ts';
import { modelGraph } from '../../engine/analysis/model-graph.ts';
import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import type { Snapshot } from '../../protocol/snapshot.ts';
import { compileSnapshot } from '../../protocol/snapshot.ts';

export interface Findings {
  /** Every file that the compiler asked for. If the snapshot lacks one, the rest of the findings mean nothing. */
  readonly files: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
  /** Null if the Masterplan has errors. */
  readonly graph: ModelGraph | null;
}

export function analyse(snapshot: Snapshot): Findings {
  const files = new Set<string>();
  const { program, diagnostics } = compileSnapshot(snapshot, (file) => files.add(file));
  return { files: [...files], diagnostics, graph: program === undefined ? null : modelGraph(program) };
}
