/** Places the nodes and routes the edges, with ELK in a worker. */
import type { ElkNode } from 'elkjs/lib/elk-api.js';
import Elk from 'elkjs/lib/elk-api.js';
import elkWorkerUrl from 'elkjs/lib/elk-worker.min.js?url';
import { maxBy } from 'es-toolkit';
import type { Graph, GraphEdge, NodeKey } from './graph.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Arrangement extends Size {
  readonly positions: ReadonlyMap<NodeKey, Point>;
  /** By `edgeId`. */
  readonly routes: ReadonlyMap<string, readonly Point[]>;
}

export const NODE_SIZE: Size = { width: 180, height: 82 };

const elk = new Elk({ workerUrl: elkWorkerUrl });

export function edgeId({ source, target, kind }: GraphEdge): string {
  return `${source}:${kind}:${target}`;
}

/** Tries both directions, and takes the one that can be shown larger in a pane `aspect` times as wide as it is high. */
export async function arrange(graph: Graph, aspect: number): Promise<Arrangement> {
  const down = await arrangeToward('DOWN', graph, aspect);
  const right = await arrangeToward('RIGHT', graph, aspect);
  return maxBy([down, right], ({ width, height }) => Math.min(aspect / width, 1 / height)) ?? down;
}

async function arrangeToward(direction: 'DOWN' | 'RIGHT', graph: Graph, aspect: number): Promise<Arrangement> {
  const root: ElkNode = await elk.layout({
    id: ':root',
    layoutOptions: {
      'elk.algorithm': 'layered',
      'elk.direction': direction,
      'elk.aspectRatio': String(aspect),
      'elk.padding': '[top=0,left=0,bottom=0,right=0]',
      'elk.spacing.nodeNode': '20',
      'elk.spacing.componentComponent': '28',
      'elk.layered.spacing.nodeNodeBetweenLayers': '34',
      'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
    },
    children: graph.nodes.map(({ key }) => ({ id: key, ...NODE_SIZE })),
    edges: graph.edges.map((edge) => ({ id: edgeId(edge), sources: [edge.source], targets: [edge.target] })),
  });
  const routes = (root.edges ?? []).map(({ id, sections = [] }): [string, Point[]] => [
    id,
    sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint]),
  ]);
  return {
    width: root.width ?? 0,
    height: root.height ?? 0,
    positions: new Map(root.children?.map(({ id, x = 0, y = 0 }) => [id, { x, y }])),
    routes: new Map(routes),
  };
}
