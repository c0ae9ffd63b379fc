/** The one selected definition, which the editor and the graph both set and both show. */
import { create } from 'zustand';
import { useAnalysis } from '../analysis/analysis.ts';
import { currentPath } from '../workspace/workspace.ts';
import type { NodeKey } from './graph.ts';

export const useSelection = create<{ key: NodeKey | null }>(() => ({ key: null }));

export function selectAt(file: string | undefined, line: number): void {
  const node = useAnalysis
    .getState()
    .graph?.nodes.find(
      ({ location }) => location.line <= line && line <= location.endLine && currentPath(location.file) === file,
    );
  useSelection.setState({ key: node?.key ?? null });
}
