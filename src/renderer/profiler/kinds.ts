import { useMemo } from 'react';
import type { Owner } from '../../engine/run/profile/profile.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { LOOKS, type Look } from '../shell/looks.ts';

/** To a profile they are all models, but the graph tells requirements and drives from the rest. */
export function useLooks(): (owner: Owner) => Look {
  const graph = useAnalysis((analysis) => analysis.graph);
  const kinds = useMemo(() => new Map(graph?.nodes.map(({ key, kind }) => [key, kind])), [graph]);
  return ({ name, kind }) =>
    kind === 'other' ? LOOKS.executive : LOOKS[kind === 'model' ? (kinds.get(name) ?? kind) : kind];
}
