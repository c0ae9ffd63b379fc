/** The worker's side: one compilation of the latest text, shared by the findings and by the editor's questions. */
import { vocabulary, type Word } from '../../engine/analysis/authoring/vocabulary.ts';
import { Analysis } from '../../engine/analysis/editor/analysis.ts';
import { answer, type Answer, type Arguments, type Query } from '../../engine/analysis/editor/queries.ts';
import { buildGraph, type BuiltGraph } from '../../engine/analysis/graph/build.ts';
import { buildWithLearned } from '../../engine/analysis/graph/learned.ts';
import { looseNodes } from '../../engine/analysis/graph/loose.ts';
import type { LintOptions } from '../../engine/analysis/lint/lint.ts';
import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import type { Snapshot, Source } from '../../protocol/snapshot.ts';
import { requestOf } from '../../protocol/snapshot.ts';

/** The sources, and the settings that lint judges them by. */
export type Subject = Snapshot & LintOptions;

/** A subject without the sources that the worker has already, or null if nothing at all has changed. */
export type Update = (Subject & { readonly unchanged: readonly string[] }) | null;

export type Stage = 'compile' | 'graph' | 'lint';

export interface Problem extends Diagnostic {
  /** The title of its best fix. */
  readonly fix?: string;
}

export interface Findings {
  readonly diagnostics: readonly Problem[];
  readonly compiles: boolean;
}

export interface Drawn {
  readonly built: BuiltGraph;
  /** Every file that the compiler asked for. If the snapshot lacks one that exists, nothing else means anything. */
  readonly files: readonly string[];
}

let sources: Readonly<Record<string, Source>> = {};
let files = new Set<string>();
let latest: Analysis | undefined;
let built: { readonly analysis: Analysis; readonly learned: string; readonly graph: BuiltGraph } | undefined;

function analysisAfter(update: Update): Analysis {
  if (update === null) return latest!;
  sources = { ...Object.fromEntries(update.unchanged.map((file) => [file, sources[file]!])), ...update.sources };
  const asked = (files = new Set());
  return (latest = new Analysis(
    requestOf({ ...update, sources }, (file) => asked.add(file)),
    update,
  ));
}

/** Does the work of `graph` and `analyse` ahead of time, up to a stage. */
export function prepare(update: Update, stage: Stage, learned: string): void {
  const analysis = analysisAfter(update);
  // `errors` must not wait behind a graph.
  if (analysis.compilation.program === undefined) return;
  if (stage !== 'compile') graph(null, learned);
  if (stage === 'lint') analysis.findings();
}

/** With the `learned` states and models in place. */
export function graph(update: Update, learned: string): Drawn {
  const analysis = analysisAfter(update);

  if (built?.analysis !== analysis || built.learned !== learned) {
    const { compilation, request } = analysis;
    const loose = looseNodes(analysis);
    const drawn = learned === '' ? buildGraph(compilation, loose) : buildWithLearned(request, learned, loose);
    built = { analysis, learned, graph: drawn };
  }
  return { built: built.graph, files: [...files] };
}

export function analyse(update: Update): Findings {
  const analysis = analysisAfter(update);
  const { compilation } = analysis;
  const diagnostics = analysis.findings().map(({ fixes, ...diagnostic }) => ({ ...diagnostic, fix: fixes[0]?.title }));
  return { diagnostics, compiles: compilation.program !== undefined };
}

/** What `analyse` will find, if the text does not compile and the compiler had every file that it asked for. */
export function errors(update: Update): readonly Problem[] | null {
  const { program } = analysisAfter(update).compilation;
  return program === undefined && [...files].every((file) => file in sources) ? analyse(null).diagnostics : null;
}

export function words(update: Update): Word[] {
  return vocabulary(analysisAfter(update));
}

export function ask<Q extends Query>(
  update: Update,
  file: string,
  query: Q,
  rest: Arguments<Q>,
): Answer<Q> | undefined {
  return answer(analysisAfter(update), file, query, ...rest);
}
