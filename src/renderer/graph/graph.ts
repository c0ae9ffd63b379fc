/** The model graph with keys in place of ids. An id shifts when a definition is added above it; a key does not. */
import type { GraphEdgeKind, GraphNode as NodeWithId, ModelGraph } from '../../engine/analysis/model-graph.ts';

export type NodeKey = string;
export type GraphNode = NodeWithId & { readonly key: NodeKey };

export interface GraphEdge {
  readonly source: NodeKey;
  readonly target: NodeKey;
  readonly kind: GraphEdgeKind;
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

export function keyedGraph(graph: ModelGraph): Graph {
  const uses = new Map<string, number>();
  const nodes = graph.nodes.map((node) => {
    const use = uses.get(node.name) ?? 0;
    uses.set(node.name, use + 1);
    return { ...node, key: use === 0 ? node.name : `${node.name} ${use}` };
  });
  const keys = new Map(nodes.map(({ id, key }) => [id, key]));
  const edges = graph.edges.map(({ source, target, kind }) => {
    return { source: keys.get(source) ?? '', target: keys.get(target) ?? '', kind };
  });
  return { nodes, edges };
}

/** At most `limit` nodes: those nearest to `anchor`, and then whole neighbourhoods in the order of the text. */
export function partAround(graph: Graph, anchor: NodeKey | null, limit: number): Graph {
  if (graph.nodes.length <= limit) return graph;
  const neighbours = new Map(graph.nodes.map(({ key }): [NodeKey, NodeKey[]] => [key, []]));
  for (const { source, target } of graph.edges) {
    neighbours.get(source)?.push(target);
    neighbours.get(target)?.push(source);
  }
  const kept = new Set<NodeKey>();
  for (const start of [anchor ?? '', ...neighbours.keys()]) {
    const queue = neighbours.has(start) ? [start] : [];
    for (const key of queue) {
      if (kept.size === limit || kept.has(key)) continue;
      kept.add(key);
      for (const next of neighbours.get(key) ?? []) queue.push(next);
    }
  }
  return {
    nodes: graph.nodes.filter(({ key }) => kept.has(key)),
    edges: graph.edges.filter(({ source, target }) => kept.has(source) && kept.has(target)),
  };
}
