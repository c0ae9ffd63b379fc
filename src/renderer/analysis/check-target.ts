/** Compiles one Masterplan as it stands in the window. */
import { mapValues, sumBy } from 'es-toolkit';
import type { BuiltGraph } from '../../engine/analysis/graph/build.ts';
import { isSchema, type GraphNode } from '../../engine/analysis/graph/graph.ts';
import type { Location } from '../../engine/language/diagnostic.ts';
import type { ResolvedTarget } from '../../protocol/contract.ts';
import { messageOf } from '../../protocol/rpc.ts';
import type { Snapshot, Source } from '../../protocol/snapshot.ts';
import { host, useConnection } from '../connection/host.ts';
import { documentAt } from '../workspace/workspace.ts';
import type { Drawn, Findings, Problem, Stage, Subject } from './analyse.ts';
import { learnedTextFor } from './learned.ts';
import { textOf, updateFor, worker } from './worker-link.ts';

type Defined = GraphNode & { readonly location: Location };

export interface Checked extends Pick<Findings, 'diagnostics'>, Pick<Drawn, 'files'> {
  /** The states, models and programs of the text. Null if it does not compile. */
  readonly graph: { readonly nodes: readonly Defined[] } | null;
  /** What still parses, with what was learned. Null if the settings file has errors. */
  readonly built: BuiltGraph | null;
  readonly target: ResolvedTarget;
  /** Null if the settings file has errors. */
  readonly snapshot: Snapshot | null;
}

/** In characters: about 15,000 lines, and for the graph 50,000. */
const LARGEST_PREPARED: Readonly<Record<Stage, number>> = { compile: 1_500_000, graph: 1_500_000, lint: 450_000 };

/** Files that are read but not open. */
export const closedSources = new Map<string, { readonly path: string; readonly text: string }>();

/**
 * The compiler reads files synchronously, and the host answers later. So compile with the files that are `expected`,
 * and again with any others that the compiler asked for, until it asks for none. `onErrors` need not wait for
 * the graph, nor `onGraph` for lint.
 */
export async function checkTarget(
  target: ResolvedTarget,
  expected: readonly string[],
  onErrors: (diagnostics: readonly Problem[]) => void,
  onGraph: (drawn: Drawn) => void,
): Promise<Checked> {
  if (target.masterplan === null) {
    return { target, snapshot: null, files: [], diagnostics: target.diagnostics, graph: null, built: null };
  }
  const { seed, classes, load, settings, openaera } = target.masterplan;
  const sources: Record<string, Source> = {};
  const gather = (files: readonly string[]): Promise<Source[]> =>
    Promise.all(files.map(async (file) => (sources[file] = await sourceOf(file))));
  await gather([...new Set([seed, classes ?? seed, ...load, ...expected])]);
  // The compiler took each file that it lacked not to exist, so only one that does calls for another round.
  const accept = async (drawn: Drawn): Promise<boolean> => {
    const lacking = await gather(drawn.files.filter((file) => sources[file] === undefined));
    const isComplete = lacking.every(({ text, fault }) => text === null && fault === undefined);
    if (isComplete) onGraph(drawn);
    return isComplete;
  };
  const announce = (found: readonly Problem[] | null): readonly Problem[] | null => {
    const all = found && [...target.diagnostics, ...found];
    if (all) onErrors(all);
    return all;
  };
  for (;;) {
    const snapshot = { seed, classes, load, sources };
    const errors = worker.errors(updateFor({ ...snapshot, settings, openaera })).then(announce);
    // Asked for at once, before another text can reach the worker.
    const drawn = worker.graph(null, learnedTextFor(seed));
    const linted = worker.analyse(null);
    const [isComplete, { built, files }, { compiles, diagnostics }, announced] = await Promise.all([
      drawn.then(accept),
      drawn,
      linted,
      errors,
    ]);
    if (!isComplete) continue;
    const graph = compiles ? { nodes: built.nodes.filter(isDefined) } : null;
    // The same list, so that the editor's marks are not set twice.
    return { target, snapshot, files, graph, built, diagnostics: announced ?? [...target.diagnostics, ...diagnostics] };
  }
}

function isDefined(node: GraphNode): node is Defined {
  return node.location !== null && (isSchema(node) || node.kind === 'program');
}

/** The Masterplan that was checked, with the open files as they now stand. */
export function asEdited({ snapshot, target }: Checked): Subject | undefined {
  if (snapshot === null) return undefined;
  const sources = mapValues(snapshot.sources, (source, path) => {
    const open = documentAt(path);
    return open === undefined ? source : { text: textOf(open.model) };
  });
  return { ...snapshot, sources, settings: target.masterplan?.settings, openaera: target.masterplan?.openaera };
}

/**
 * Lets the worker compile and lint while the pause in typing runs out, so that the check finds its answer ready. A large
 * Masterplan goes without: that work would hold up the completion of the next key.
 */
export function prepareCheck(checked: Checked | null, stage: Stage): void {
  const size = sumBy(Object.values(checked?.snapshot?.sources ?? {}), ({ text }) => text?.length ?? 0);
  const subject = checked && size <= LARGEST_PREPARED[stage] && asEdited(checked);
  if (!subject) return;
  // The check meets the same fault, and reports it.
  worker.prepare(updateFor(subject), stage, learnedTextFor(subject.seed)).catch(() => undefined);
}

async function sourceOf(file: string): Promise<Source> {
  const open = documentAt(file);
  if (open !== undefined) return { text: textOf(open.model) };
  try {
    const found = closedSources.get(file) ?? (await host().readFile(file));
    if (found === null) return { text: null };
    closedSources.set(file, found);
    // It may be open under another name, if `file` is a link.
    return { text: documentAt(found.path)?.model.getValue() ?? found.text };
  } catch (error) {
    // Without the host, checking goes on with what the window has.
    return useConnection.getState().connected ? { text: null, fault: messageOf(error) } : { text: null };
  }
}
