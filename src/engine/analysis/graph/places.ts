/** From a place in the text to what is defined there. */
import type { Diagnostic, Location } from '../../language/diagnostic.ts';
import { append } from '../lint/study/survey.ts';
import type { Graph, GraphNode } from './graph.ts';

type Place = Pick<Location, 'file' | 'line' | 'column'>;

export class Places<Owner> {
  private readonly byFile = new Map<string, (readonly [Location, Owner])[]>();

  add(location: Location, owner: Owner): void {
    append(this.byFile, location.file, [location, owner]);
  }

  /** Goes by lines. The column only decides between definitions that share one. */
  at({ file, line, column }: Place): Owner | undefined {
    const around = (this.byFile.get(file) ?? []).filter(([each]) => each.line <= line && line <= each.endLine);
    const holds = ([each]: readonly [Location, Owner]): boolean =>
      (each.line < line || each.column <= column) && (line < each.endLine || column < each.endColumn);
    return (around.find(holds) ?? around[0])?.[1];
  }
}

/** A program owns its instances too. A command owns nothing: it stands inside other definitions. */
export function placesOf({ nodes }: Graph, rename = (file: string): string => file): Places<GraphNode> {
  const places = new Places<GraphNode>();
  for (const node of nodes) {
    for (const { location } of node.kind === 'command' ? [] : [node, ...(node.instances ?? [])]) {
      if (location !== null) places.add({ ...location, file: rename(location.file) }, node);
    }
  }
  return places;
}

/** Gives each node the diagnostics that point into its definition, in place of those that it had. */
export function withFindings(graph: Graph, diagnostics: readonly Diagnostic[]): Graph {
  if (diagnostics.length === 0 && graph.nodes.every(({ findings }) => findings === undefined)) return graph;
  const places = placesOf(graph);
  const found = new Map<GraphNode | undefined, NonNullable<GraphNode['findings']>[number][]>();
  for (const { severity, code, message, ...place } of diagnostics) {
    append(found, places.at(place), { severity, code, message });
  }
  const nodes = graph.nodes.map((node) =>
    found.has(node) || node.findings ? { ...node, findings: found.get(node) } : node,
  );
  return { nodes, edges: graph.edges };
}
