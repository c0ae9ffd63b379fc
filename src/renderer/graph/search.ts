/** Finds nodes by their names and readings, folded ones included. */
import { sortBy } from 'es-toolkit';
import type { Graph, GraphNode } from '../../engine/analysis/graph/graph.ts';

/** Every word of the query, in any order and case. */
export function matches({ name, kind, reading, learned }: GraphNode, query: string): boolean {
  if (query.trim() === '') return false;
  const text = `${name} ${kind} ${learned ? 'learned' : ''} ${reading}`.toLowerCase();
  return query
    .toLowerCase()
    .split(' ')
    .every((word) => text.includes(word));
}

/** The name itself first, then the names that hold it, then the rest. */
export function search({ nodes }: Graph, query: string): GraphNode[] {
  const sought = query.trim().toLowerCase();
  const rank = ({ name }: GraphNode): number =>
    name.toLowerCase() === sought ? 0 : name.toLowerCase().includes(sought) ? 1 : 2;
  return sortBy(
    nodes.filter((node) => matches(node, query)),
    [rank],
  );
}
