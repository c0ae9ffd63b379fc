/** Places the nodes and routes the edges, with ELK in a worker. */
import type { ElkNode, LayoutOptions } from 'elkjs/lib/elk-api.js';
import Elk from 'elkjs/lib/elk-api.js';
import elkWorkerUrl from 'elkjs/lib/elk-worker.min.js?url';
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

export const NODE_SIZE: Size = { width: 178, height: 100 };

const MAX_EDGES_PER_NODE = 2;

/** Easiest to read first: unconnected parts side by side in common layers, and then packed wherever they fit. */
const STYLES: readonly LayoutOptions[] = ['false', 'true'].flatMap((packed) =>
  ['DOWN', 'RIGHT'].map((direction) => ({ 'elk.direction': direction, 'elk.separateConnectedComponents': packed })),
);
/** How much larger a later style must show the graph to be taken instead. */
const WORTHWHILE_GAIN = 1.1;

const elk = new Elk({ workerUrl: elkWorkerUrl });

export function edgeId({ source, target, kind }: GraphEdge): string {
  return `${source}:${kind}:${target}`;
}

/** Tries each style, and takes the one that can be shown larger in a pane `aspect` times as wide as it is high. */
export async function arrange(graph: Graph, aspect: number): Promise<Arrangement> {
  const skeleton = skeletonOf(graph);
  const arrangements = await Promise.all(STYLES.map((style) => arrangeIn(style, skeleton, aspect)));
  const scaleOf = ({ width, height }: Size): number => Math.min(aspect / width, 1 / height);
  return arrangements.reduce((best, other) => (scaleOf(other) > WORTHWHILE_GAIN * scaleOf(best) ? other : best));
}

/**
 * Nearly every model feeds the states that enable it and its neighbours. Those edges would bend the flow from state to
 * requirement to model into loops, so they have no say. Nor has any `feeds` edge where they are too many to follow.
 */
function skeletonOf({ nodes, edges }: Graph): Graph {
  const states = new Set(nodes.filter(({ kind }) => kind === 'state').map(({ key }) => key));
  const forward = edges.filter(({ kind, target }) => kind !== 'feeds' || !states.has(target));
  const isDense = forward.length > MAX_EDGES_PER_NODE * nodes.length;
  return { nodes, edges: isDense ? edges.filter(({ kind }) => kind !== 'feeds') : forward };
}

async function arrangeIn(style: LayoutOptions, graph: Graph, aspect: number): Promise<Arrangement> {
  const root: ElkNode = await elk.layout({
    id: ':root',
    layoutOptions: {
      'elk.algorithm': 'layered',
      ...style,
      'elk.aspectRatio': String(aspect),
      'elk.padding': '[top=0,left=0,bottom=0,right=0]',
      'elk.spacing.nodeNode': '20',
      'elk.spacing.componentComponent': '52',
      'elk.layered.spacing.nodeNodeBetweenLayers': '44',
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
