/** The one selection of the window, which the editor and the graph both set and both show. */
import { create } from 'zustand';
import type { Graph, GraphNode, NodeKey } from '../../engine/analysis/graph/graph.ts';
import { placesOf, type Places } from '../../engine/analysis/graph/places.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { currentPath } from '../workspace/workspace.ts';

/** A definition's label, or the name of what was learned. */
export const useSelection = create<{ key: NodeKey | null }>(() => ({ key: null }));

const places = new WeakMap<Graph, Places<GraphNode>>();

export function selectAt(file: string | undefined, line: number): void {
  const { graph } = useAnalysis.getState();
  if (graph !== null && !places.has(graph)) places.set(graph, placesOf(graph, currentPath));
  const node = graph && file !== undefined ? places.get(graph)?.at({ file, line, column: 1 }) : undefined;
  useSelection.setState({ key: node?.key ?? null });
}

/** As `selectAt`, but a jump to the selection's own definition keeps it, though others may share the line. */
export function selectOnArrival(file: string, line: number): void {
  const { key } = useSelection.getState();
  const location = useAnalysis.getState().graph?.nodes.find((node) => node.key === key)?.location;
  if (location?.line !== line || currentPath(location.file) !== file) selectAt(file, line);
}
