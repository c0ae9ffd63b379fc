/** What the context memory shows of itself. */
import { round, uniq } from 'es-toolkit';
import type { Reason } from './explorer.ts';
import type { Context, Recall } from './memory.ts';
import type { ContextNode, Nodes } from './nodes.ts';

export type Unit = readonly [name: string, activation: number];

export type Network = Readonly<{
  worlds: readonly Unit[];
  goals: readonly Unit[];
  classes: readonly Unit[];
  policies: readonly Unit[];
  /** The first four are places in those lists. */
  nodes: readonly (readonly [
    world: number,
    goal: number,
    perceptualClass: number,
    policy: number,
    activation: number,
  ])[];
}>;

export type ContextMemoryPicture = Network &
  Readonly<{
    /** Null with direct links. Not all may be shown. */
    nodeCount: number | null;
    steps: number;
    rewards: number;
    /** Whether it is sure enough of the world to learn. */
    isSure: boolean;
    /** Null while no drive is raised. */
    doing: Readonly<{ policy: string; reason: Reason }> | null;
  }>;

export type Names = Readonly<Record<'worlds' | 'goals' | 'classes' | 'policies', readonly string[]>>;

export const REASONS: Readonly<Record<Reason, string>> = {
  recalled: 'recalled',
  foreseen: 'tried, as the models foresee its reward',
  borrowed: 'tried, as it worked in another world',
  habit: 'tried, as its like has done best for this goal',
  drawn: 'tried by lot',
};
export const UNSURE = 'It is too unsure of the world to learn.';

const MOST_NODES = 48;
const MOST_UNITS = 12;

/** Of a large network, the active part and then the oldest. `recalls` are those of the memory that is in use. */
export function networkOf(
  names: Names,
  context: Context,
  nodes: Nodes | undefined,
  recalls: readonly Recall[],
): Network {
  const active = new Map(nodes?.recall(context).map(({ node, activation }) => [node, activation]));
  const chosen = new Set([...active.keys()].slice(0, MOST_UNITS));
  for (const node of nodes?.all ?? []) if (chosen.size >= MOST_NODES || !chosen.add(node)) break;
  const { worlds, goals, percept } = context;
  const fits = new Map(percept.point ? [] : percept.classes.map((name) => [name, 1]));
  for (const [node, activation] of active) {
    fits.set(classOf(node), activation / (worlds.get(node.world)! * goals.get(node.goal)!));
  }
  const layer = (known: readonly string[], levels: ReadonlyMap<string, number>, of: (node: ContextNode) => string) =>
    layerOf(known, levels, [...chosen].map(of));
  const layers = {
    worlds: layer(names.worlds, worlds, ({ world }) => world),
    goals: layer(names.goals, goals, ({ goal }) => goal),
    classes: layer(names.classes, fits, classOf),
    policies: layer(names.policies, new Map(recalls.toReversed().map(unitOf)), ({ policy }) => policy),
  };
  const rows = [...chosen].map((node): Network['nodes'][number] => [
    placeOf(layers.worlds, node.world),
    placeOf(layers.goals, node.goal),
    placeOf(layers.classes, classOf(node)),
    placeOf(layers.policies, node.policy),
    round(active.get(node) ?? 0, 2),
  ]);
  const inOrder = rows.toSorted((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
  return { ...layers, nodes: inOrder.filter((row) => !row.includes(-1)) };
}

function layerOf(known: readonly string[], levels: ReadonlyMap<string, number>, used: readonly string[]): Unit[] {
  const kept = new Set(uniq([...levels.keys(), ...used, ...known]).slice(0, MOST_UNITS));
  const names = [...known.filter((name) => kept.delete(name)), ...[...kept].sort()];
  return names.map((name) => [name, round(levels.get(name) ?? 0, 2)]);
}

function unitOf({ policy, activation }: Recall): Unit {
  return [policy, activation];
}

function placeOf(units: readonly Unit[], wanted: string): number {
  return units.findIndex(([name]) => name === wanted);
}

function classOf({ perceptualClass, region }: ContextNode): string {
  const spans = region?.low.map((least, at) => uniq([least, region.high[at]!].map(short)).join('…')) ?? [];
  return spans.length > 0 ? `${spans.join(', ')}: ${perceptualClass}` : perceptualClass;
}

function short(value: number): number {
  return Number(value.toPrecision(3));
}
