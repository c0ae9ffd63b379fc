import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { attempt } from '../shell/notices.ts';
import type { Arrangement } from './arrange.ts';
import { arrange, edgeId } from './arrange.ts';
import type { Graph } from './graph.ts';

/** Arranges again only when nodes or edges come or go, so typing within a definition moves nothing. */
export function useArrangement(graph: Graph, aspect: number): Arrangement | undefined {
  const [arrangement, setArrangement] = useState<Arrangement>();
  const structure = useMemo(() => [...graph.nodes.map(({ key }) => key), ...graph.edges.map(edgeId)].join(), [graph]);
  const arrangeLatest = useEffectEvent(() => attempt('Cannot lay out the graph', arrange(graph, aspect)));
  useEffect(() => {
    let isWanted = true;
    void arrangeLatest().then((result) => isWanted && setArrangement(result));
    return () => void (isWanted = false);
  }, [structure, aspect]);
  return arrangement;
}
