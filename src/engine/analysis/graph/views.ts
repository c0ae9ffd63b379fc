/** The part of a graph that is shown: a view of it, around a node, with some of it folded. */
import { countBy } from 'es-toolkit';
import { counted } from '../../language/wording.ts';
import { append } from '../lint/study/survey.ts';
import { listed } from '../reading.ts';
import { graphOf, isNaming, isSchema, neighboursOf, type Graph, type GraphNode, type NodeKey } from './graph.ts';

export const VIEWS = ['assemblies', 'hierarchy'] as const;
export type View = (typeof VIEWS)[number];

export type FoldBy = 'file' | 'group' | 'hierarchy';

export interface Folding {
  readonly by: FoldBy;
  /** The folds that are open again. */
  readonly open: ReadonlySet<NodeKey>;
}

const FOCUS_STEPS = 2;
/** What has more neighbours is shown, but not followed: it would bring in half the Masterplan. */
const HUB = 8;

export function viewOf(graph: Graph, view: View): Graph {
  if (view === 'assemblies') return graph;
  const nodes = graph.nodes.filter(isSchema).map((node) => ({ ...node, group: null }));
  const edges = graph.edges.filter((edge) => isNaming(edge) || edge.kind === 'goal');
  return graphOf(nodes, edges);
}

/** The node and its neighbours, with what names those or is named by them. */
export function focusOn(graph: Graph, key: NodeKey): Graph {
  const named = neighboursOf(graph.edges.filter(isNaming), 'both');
  const kept = new Set([key, ...(neighboursOf(graph.edges, 'both').get(key) ?? [])]);
  let rim = [key, ...(named.get(key) ?? [])];
  for (let step = 1; step < FOCUS_STEPS; step++) {
    rim = rim.map((each) => named.get(each) ?? []).flatMap((others) => (others.length > HUB ? [] : others));
    for (const each of rim) kept.add(each);
  }
  return graphOf(
    graph.nodes.filter((node) => kept.has(node.key)),
    graph.edges,
  );
}

/** For each node that a fold would take in, the key of that fold. A hierarchy folds into its model. */
export function foldsOf(graph: Graph, by: FoldBy): Map<NodeKey, NodeKey> {
  if (by === 'hierarchy') return hierarchiesOf(graph);
  return new Map(
    graph.nodes.flatMap(({ key, kind, group, location }) => {
      const name = by === 'group' ? group : kind === 'sense' || kind === 'command' ? null : location?.file;
      return name ? [[key, `${by} ${name}`] as const] : [];
    }),
  );
}

export function fold(graph: Graph, { by, open }: Folding): Graph {
  const folds = foldsOf(graph, by);
  const shownAs = (key: NodeKey): NodeKey => {
    const into = folds.get(key);
    return into === undefined || open.has(into) ? key : into;
  };
  const members = new Map<NodeKey, GraphNode[]>();
  for (const node of graph.nodes) append(members, shownAs(node.key), node);
  return graphOf(
    [...members].map(([key, nodes]) => foldedNode(key, nodes)),
    graph.edges.map(({ source, target, kind }) => ({ source: shownAs(source), target: shownAs(target), kind })),
  );
}

function foldedNode(key: NodeKey, members: readonly GraphNode[]): GraphNode {
  const own = members.find((node) => node.key === key);
  if (own !== undefined && members.length === 1) return own;
  const findings = members.flatMap((node) => node.findings ?? []);
  if (own !== undefined) return { ...own, findings, folded: members.length - 1 };
  const counts = Object.entries(countBy(members, ({ kind }) => kind)).map(([kind, count]) => counted(count, kind));
  const name = key.replace(/^\w+ (.*[/\\])?/, '');
  const reading = listed(counts);
  return { key, kind: 'fold', name, reading, group: null, id: null, location: null, findings, folded: members.length };
}

/** A requirement or state belongs to a model if all that uses it does. */
function hierarchiesOf({ nodes, edges }: Graph): Map<NodeKey, NodeKey> {
  const users = neighboursOf(edges.filter(isNaming), 'out');
  const owners = new Map<NodeKey, NodeKey>();
  const own = (kinds: readonly string[]): NodeKey[] =>
    nodes.filter(({ kind }) => kinds.includes(kind)).map(({ key }) => key);
  for (const key of own(['model', 'drive'])) owners.set(key, key);
  // A state is defined before the states that it is a member of.
  for (const key of [...own(['requirement', 'anti-requirement']), ...own(['state']).toReversed()]) {
    const [owner, ...others] = new Set(users.get(key)?.map((user) => owners.get(user)));
    if (owner !== undefined && others.length === 0) owners.set(key, owner);
  }
  return owners;
}
