/**
 * The graph of a compilation, whether or not it has errors.
 *
 * Invariant: no compilation makes `buildGraph` throw. Guarded by build.test.ts.
 */
import type { Compilation, RecordedNames } from '../../language/compile.ts';
import type { Location } from '../../language/diagnostic.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import { labelOf } from '../editor/analysis.ts';
import { Flow } from '../lint/study/flow.ts';
import { Survey, type Surveyed } from '../lint/study/survey.ts';
import { Edges } from './edges.ts';
import { graphOf, isNaming, type Graph, type GraphEdge, type GraphNode, type NodeKey } from './graph.ts';
import { Nodes } from './nodes.ts';
import { Places } from './places.ts';

export interface BuiltGraph extends Graph {
  /** The labelled definitions that do not compile, whether or not they still have a node. */
  readonly broken: ReadonlyMap<NodeKey, Location>;
}

/** Nodes with no edges, besides those that every graph has. */
export type MoreNodes = (program: Surveyed, survey: Survey, nodes: Nodes) => GraphNode[];

/** With errors, the compilation must have recorded its names. */
export function buildGraph(compilation: Compilation, more?: MoreNodes): BuiltGraph {
  const { program, names } = compilation;
  if (program !== undefined) return { ...graphOfProgram(program, more), broken: new Map() };
  const broken = brokenLabels(compilation, names!);
  const { nodes, edges } = graphOfProgram(soundPart(compilation, names!), more);
  return { nodes: nodes.map((node) => (broken.has(node.key) ? { ...node, isBroken: true } : node)), edges, broken };
}

/** Shows each broken definition as it was in `last`, so that a node does not vanish while it is being typed in. */
export function keepLastGood({ nodes, edges, broken }: BuiltGraph, last: Graph | null): Graph {
  if (broken.size === 0 || last === null) return { nodes, edges };
  const kept = new Map<NodeKey, GraphNode>();
  for (const node of last.nodes) {
    const location = broken.get(node.key);
    if (location !== undefined) kept.set(node.key, { ...node, location, instances: [], isBroken: true });
  }
  const touches = ({ source, target }: GraphEdge): boolean => kept.has(source) || kept.has(target);
  const lastEdges = last.edges.filter(touches);
  // What names a broken definition has nil in its place, and would read so.
  const naming = new Set(lastEdges.filter(isNaming).flatMap(({ source, target }) => [source, target]));
  const readings = new Map(last.nodes.filter(({ key }) => naming.has(key)).map(({ key, reading }) => [key, reading]));
  const sound = nodes
    .filter(({ key }) => !kept.has(key))
    .map((node) => ({ ...node, reading: readings.get(node.key) ?? node.reading }));
  // A sense or command that only a broken definition speaks of stays with it.
  const present = new Set([...nodes.map(({ key }) => key), ...kept.keys()]);
  const ends = new Set(lastEdges.flatMap(({ source, target }) => [source, target]));
  const stranded = last.nodes.filter(
    ({ key, kind }) => (kind === 'sense' || kind === 'command') && ends.has(key) && !present.has(key),
  );
  return graphOf([...sound, ...kept.values(), ...stranded], [...edges.filter((edge) => !touches(edge)), ...lastEdges]);
}

export function graphOfProgram(program: Surveyed, more?: MoreNodes): Graph {
  // Without the standard classes nothing is checked.
  if (program.definitions.length === 0) return graphOf([], []);
  const survey = new Survey(program);
  const flow = new Flow(program, survey, DEFAULT_SETTINGS);
  const nodes = new Nodes(program, survey, flow);
  return graphOf([...nodes.all, ...(more?.(program, survey, nodes) ?? [])], new Edges(nodes, flow).all);
}

/** The definitions that have an object, with nil for whatever in them is wrong. */
function soundPart({ trees }: Compilation, { declarations, definitions, world }: RecordedNames): Surveyed {
  return {
    classes: new Map([...declarations.heads.values()].map(({ cls }) => [cls.name, cls])),
    definitions,
    world,
    locate(site) {
      const tree = trees.findLast(({ firstSite }) => firstSite <= site) ?? trees[0]!;
      return tree.locateNode(Math.max(0, site - tree.firstSite));
    },
  };
}

function brokenLabels({ diagnostics }: Compilation, { items, definitions }: RecordedNames): Map<NodeKey, Location> {
  const built = new Set(definitions.map(({ object }) => object.site));
  const places = new Places<NodeKey>();
  const locations = new Map<NodeKey, Location>();
  const broken = new Map<NodeKey, Location>();
  for (const item of items) {
    const label = labelOf(item);
    if (label === undefined || locations.has(label)) continue;
    const location = item.tree.locateNode(item.node);
    locations.set(label, location);
    places.add(location, label);
    if (!built.has(item.tree.site(item.node))) broken.set(label, location);
  }
  for (const diagnostic of diagnostics) {
    const label = diagnostic.severity === 'error' ? places.at(diagnostic) : undefined;
    if (label !== undefined) broken.set(label, locations.get(label)!);
  }
  return broken;
}
