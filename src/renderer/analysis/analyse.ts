/** The worker's side: one compilation of the latest text, shared by the findings and by the editor's questions. */
import { Analysis } from '../../engine/analysis/editor/analysis.ts';
import { answer, type Answer, type Arguments, type Query } from '../../engine/analysis/editor/queries.ts';
import type { LintOptions } from '../../engine/analysis/lint/lint.ts';
import type { ModelGraph } from '../../engine/analysis/model-graph.ts';
import { modelGraph } from '../../engine/analysis/model-graph.ts';
import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import type { Snapshot, Source } from '../../protocol/snapshot.ts';
import { requestOf } from '../../protocol/snapshot.ts';

/** The sources, and the settings that lint judges them by. */
export type Subject = Snapshot & LintOptions;

/** A subject without the sources that the worker has already, or null if nothing at all has changed. */
export type Update = (Subject & { readonly unchanged: readonly string[] }) | null;

export type Stage = 'compile' | 'lint';

export interface Problem extends Diagnostic {
  /** The title of its best fix. */
  readonly fix?: string;
}

export interface Findings {
  /** Every file that the compiler asked for. If the snapshot lacks one, the rest of the findings mean nothing. */
  readonly files: readonly string[];
  readonly diagnostics: readonly Problem[];
  /** Null if the Masterplan does not compile. */
  readonly graph: ModelGraph | null;
}

let sources: Readonly<Record<string, Source>> = {};
let files = new Set<string>();
let latest: Analysis | undefined;

function analysisAfter(update: Update): Analysis {
  if (update === null) return latest!;
  sources = { ...Object.fromEntries(update.unchanged.map((file) => [file, sources[file]!])), ...update.sources };
  const asked = (files = new Set());
  return (latest = new Analysis(
    requestOf({ ...update, sources }, (file) => asked.add(file)),
    update,
  ));
}

/** Does the work of `analyse` ahead of time. */
export function prepare(update: Update, stage: Stage): void {
  const analysis = analysisAfter(update);
  if (stage === 'lint') analysis.findings();
}

export function analyse(update: Update): Findings {
  const analysis = analysisAfter(update);
  const { compilation } = analysis;
  const diagnostics = analysis.findings().map(({ fixes, ...diagnostic }) => ({ ...diagnostic, fix: fixes[0]?.title }));
  return { files: [...files], diagnostics, graph: compilation.program ? modelGraph(compilation.program) : null };
}

export function ask<Q extends Query>(
  update: Update,
  file: string,
  query: Q,
  rest: Arguments<Q>,
): Answer<Q> | undefined {
  return answer(analysisAfter(update), file, query, ...rest);
}
