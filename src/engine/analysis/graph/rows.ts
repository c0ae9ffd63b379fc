/**
 * Sorts nodes into rows, from senses down to commands. The kinds fix the order, so this takes linear time where a
 * general layered layout would take seconds.
 */
import { chunk, groupBy, maxBy, minBy, partition, range, sortBy, sumBy } from 'es-toolkit';
import { append } from '../lint/study/survey.ts';
import { isNaming, isSchema, neighboursOf, type Graph, type GraphNode, type NodeKey, type NodeKind } from './graph.ts';

type Row = GraphNode[];
type Neighbours = ReadonlyMap<NodeKey, readonly NodeKey[]>;

export const STAGES: Readonly<Record<NodeKind, number>> = {
  entity: 0,
  sense: 0,
  state: 1,
  requirement: 2,
  'anti-requirement': 2,
  model: 3,
  drive: 4,
  program: 4,
  fold: 4,
  command: 5,
};

const FEWEST_COLUMNS = 8;
/** So many short bands may stand side by side even in a narrow graph. */
const SHARED_ROW = 4;

/** The rows of a band are consecutive, so that a frame around a group holds nothing else. */
export function bandOf({ kind, group }: GraphNode): string {
  return kind === 'command' || kind === 'entity' ? ` ${kind}` : (group ?? '');
}

/** The longest that a row may be, which keeps a large graph about as wide as a screen is to its height. */
export function columnsFor({ nodes }: Graph): number {
  return Math.max(FEWEST_COLUMNS, Math.ceil(Math.sqrt(nodes.length * 0.75)));
}

export function rowsOf(graph: Graph): Row[] {
  const columns = columnsFor(graph);
  const links = {
    sources: neighboursOf(graph.edges, 'in'),
    targets: neighboursOf(graph.edges, 'out'),
    parts: neighboursOf(graph.edges.filter(isNaming), 'in'),
    kin: neighboursOf(graph.edges.filter(isNaming), 'both'),
  };
  const issuers = new Set(graph.edges.filter(({ kind }) => kind === 'issues').map(({ source }) => source));
  const [entities, linked] = partition(graph.nodes, ({ kind }) => kind === 'entity');
  const bands = bandsOf({ ...graph, nodes: linked }, issuers).map((nodes) => {
    // A second row would stand between these programs and their commands.
    const isRelay = nodes.every(({ kind }) => kind === 'program') && nodes.some(({ key }) => issuers.has(key));
    if (isRelay && nodes.length <= columns) return [nodes];
    const ranks = ranksOf(nodes, links);
    const rows = byRank(nodes, ranks);
    if (rows.length <= columns && rows.every((row) => row.length <= columns)) return rows;
    const [schemas, others] = partition(rows.flat(), isSchema);
    const [senses, rest] = partition(others, ({ kind }) => STAGES[kind] === 0);
    const shelves = shelvesOf(clustersOf(schemas, links.kin), ranks, columns).flatMap((shelf) => byRank(shelf, ranks));
    return [senses, ...shelves, rest].flatMap((row) => chunk(row, columns));
  });
  return withEntities(sideBySide(bands), entities, columns);
}

/** No arrow leads to them, so they stand beside the senses, or above them, where they are in the way of none. */
function withEntities(rows: readonly Row[], entities: Row, columns: number): Row[] {
  const [first, ...rest] = rows;
  if (first && first.length + entities.length <= widestOf(rows)) return [[...first, ...entities], ...rest];
  return [...chunk(entities, columns), ...rows];
}

function widestOf(rows: readonly Row[]): number {
  return rows.reduce((most, row) => Math.max(most, row.length), SHARED_ROW);
}

/** Senses, then reasoning, then what gives commands, the commands, and what takes them. */
function bandsOf({ nodes, edges }: Graph, issuers: ReadonlySet<NodeKey>): GraphNode[][] {
  const commands = new Set(nodes.filter(({ kind }) => kind === 'command').map(({ key }) => key));
  const takers = new Set(edges.filter(({ source }) => commands.has(source)).map(({ target }) => target));
  const bands = new Map<string, GraphNode[]>();
  for (const node of nodes) append(bands, bandOf(node), node);
  const tests: readonly ((node: GraphNode) => boolean)[] = [
    ({ kind }) => STAGES[kind] === 0,
    isSchema,
    ({ key }) => issuers.has(key),
    ({ kind }) => kind === 'command',
  ];
  const placeOf = (band: readonly GraphNode[]): number => {
    const place = tests.findIndex((test) => band.some(test));
    return place >= 0 ? place : tests.length + Number(band.some(({ key }) => takers.has(key)));
  };
  return sortBy([...bands.values()], [placeOf]);
}

function ranksOf(
  nodes: readonly GraphNode[],
  { sources, targets, parts }: Readonly<Record<'sources' | 'targets' | 'parts', Neighbours>>,
): Map<NodeKey, number> {
  const ranks = new Map<NodeKey, number>();
  const kinds = new Map(nodes.map(({ key, kind }) => [key, kind]));
  let [next, first] = [0, 0];
  for (const stage of range(STAGES.model + 1)) {
    first = next;
    for (const { key } of nodes.filter(({ kind }) => STAGES[kind] === stage)) {
      const rank = (parts.get(key) ?? []).reduce((most, part) => Math.max(most, (ranks.get(part) ?? -1) + 1), first);
      ranks.set(key, rank);
      next = Math.max(next, rank + 1);
    }
  }
  const rest = nodes.filter(({ key }) => !ranks.has(key));
  if (!nodes.some(isSchema)) return rankByDistance(rest, ranks, sources, targets);
  // Drives, and the programs that take goals, come under the first models. Other programs fill up short rows.
  const last = Math.min(next, first + 1);
  const counts = range(last + 1).map((rank) => sumBy([...ranks.values()], (each) => Number(each === rank)));
  for (const { key, kind } of rest) {
    const meets = (ends: Neighbours, other: NodeKind): boolean =>
      !!ends.get(key)?.some((end) => kinds.get(end) === other);
    const shortest = minBy(range(last + 1), (rank) => counts[rank]!)!;
    const isLast = kind === 'drive' || meets(sources, 'model');
    const rank = isLast ? last : meets(targets, 'drive') ? Math.max(0, last - 1) : shortest;
    ranks.set(key, rank);
    counts[rank]!++;
  }
  return ranks;
}

/** Programs feed each other in circles, so each goes by its shortest way from where the band is entered. */
function rankByDistance(
  nodes: readonly GraphNode[],
  ranks: Map<NodeKey, number>,
  sources: Neighbours,
  targets: Neighbours,
): Map<NodeKey, number> {
  const keys = new Set(nodes.map(({ key }) => key));
  const isEntry = (key: NodeKey): boolean =>
    sources.get(key)?.some((source) => !keys.has(source) && !ranks.has(source)) ?? true;
  // Folds all feed each other, and the first of them holds the senses.
  const entries = nodes.filter(({ key, kind }, index) => (kind === 'fold' ? index === 0 : isEntry(key)));
  for (const { key } of entries) ranks.set(key, 0);
  // A map's iterator goes on to what is added, which makes this a search by breadth.
  for (const [key, rank] of ranks) {
    for (const target of targets.get(key) ?? [])
      if (keys.has(target) && !ranks.has(target)) ranks.set(target, rank + 1);
  }
  return ranks;
}

function byRank(nodes: readonly GraphNode[], ranks: ReadonlyMap<NodeKey, number>): Row[] {
  return Object.values(groupBy(nodes, ({ key }) => ranks.get(key) ?? 0));
}

function clustersOf(nodes: readonly GraphNode[], kin: Neighbours): GraphNode[][] {
  const waiting = new Map(nodes.map((node) => [node.key, node]));
  const clusters: GraphNode[][] = [];
  for (const [start, first] of waiting) {
    const cluster = [first];
    waiting.delete(start);
    for (const { key } of cluster) {
      for (const other of kin.get(key) ?? []) {
        if (waiting.has(other)) cluster.push(waiting.get(other)!);
        waiting.delete(other);
      }
    }
    clusters.push(cluster);
  }
  return clusters;
}

/** Whole hierarchies side by side until a shelf is full, so that a model stays under its requirement. */
function shelvesOf(clusters: readonly GraphNode[][], ranks: ReadonlyMap<NodeKey, number>, columns: number): Row[] {
  const shelves: GraphNode[][][] = [];
  let room = 0;
  for (const cluster of clusters) {
    const width = maxBy(byRank(cluster, ranks), (row) => row.length)!.length;
    if (width > room) {
      shelves.push([]);
      room = columns;
    }
    shelves.at(-1)!.push(cluster);
    room -= width;
  }
  return shelves.map((shelf) => shelf.flat());
}

/** Bands of one short row share it. The first band, of senses, has its own. */
function sideBySide(bands: readonly Row[][]): Row[] {
  const widest = widestOf(bands.flat());
  const rows: Row[] = [];
  let shared: Row | undefined;
  for (const [index, band] of bands.entries()) {
    const only = band.length === 1 && index > 0 ? band[0] : undefined;
    if (only && shared && shared.length + only.length <= widest) shared.push(...only);
    else {
      rows.push(...band);
      shared = only;
    }
  }
  return rows;
}
