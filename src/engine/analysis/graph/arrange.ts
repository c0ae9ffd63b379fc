/**
 * Gives each node a row and a place along it.
 *
 * Invariant: slots of a row never overlap, and after a small edit every node has the slot that it had. Guarded by
 * drawing.test.ts.
 */
import { clamp, meanBy, minBy, sortBy, sumBy } from 'es-toolkit';
import { isNaming, neighboursOf, type Graph, type GraphNode, type NodeKey, type NodeKind } from './graph.ts';
import { bandOf, columnsFor, rowsOf, STAGES } from './rows.ts';

export const CARD_WIDTH = 196;
export const CARD_GAP = 20;
export const PITCH = CARD_WIDTH + CARD_GAP;
/** Between the bands that share a row, for their frames. */
const BAND_GAP = 20;
/** Downward, upward, or towards both sides. */
const SWEEPS = [1, -1, 1, -1, 1, 0];
/** A neighbour that is further off, or has more neighbours of its own, has no say in where a node goes. */
const NEAR_ROWS = 3;
const HUB = 24;
/** With more new nodes than this, and than there were old ones, it is another graph. */
const FEW_NEW = 12;
const MOST_NEW = 100;

export interface Slot {
  readonly key: NodeKey;
  readonly kind: NodeKind;
  readonly band: string;
  x: number;
}

/** Rows from the senses down. A slot outlasts its node, so that one which is renamed or comes back finds its place. */
export type Arrangement = readonly (readonly Readonly<Slot>[])[];

export function arrange(graph: Graph, previous: Arrangement = []): Arrangement {
  const slots = new Map<NodeKey, Slot>();
  for (const row of previous) for (const slot of row) slots.set(slot.key, slot);
  const fits = (node: GraphNode): boolean =>
    slots.get(node.key)?.kind === node.kind && slots.get(node.key)?.band === bandOf(node);
  const added = graph.nodes.filter((node) => !fits(node));
  if (added.length === 0) return previous;
  const kept = graph.nodes.length - added.length;
  const isSmallEdit = kept > 0 && added.length <= clamp(kept, FEW_NEW, MOST_NEW);
  return (isSmallEdit ? extend(graph, previous, added) : undefined) ?? arrangeAfresh(graph);
}

function slotOf(node: GraphNode, x: number): Slot {
  return { key: node.key, kind: node.kind, band: bandOf(node), x };
}

/** Each node is drawn towards its neighbours, first those above and those below in turn, and at last all of them. */
function arrangeAfresh(graph: Graph): Arrangement {
  const rows = rowsOf(graph).map((row) => row.map((node, index) => slotOf(node, (index - row.length / 2) * PITCH)));
  const width = rows.reduce((most, row) => Math.max(most, offsetsOf(row).at(-1)!), 0);
  for (const slot of rows.flat()) slot.x += (width + PITCH) / 2;
  const ties = tiesOf(graph, rows);
  for (const side of SWEEPS) {
    for (const row of side < 0 ? rows.toReversed() : rows) {
      for (const slot of row) {
        const pulling = ties.get(slot.key)!.filter(({ rise }) => rise * side >= 0);
        const weight = sumBy(pulling, ({ rise }) => 1 / Math.abs(rise));
        if (weight > 0) slot.x = sumBy(pulling, ({ other, rise }) => other.x / Math.abs(rise)) / weight;
      }
      spread(row, width);
    }
  }
  return rows;
}

/** Each node's neighbours, with how many rows they are above it. In a hierarchy, only the hierarchy counts. */
function tiesOf({ edges }: Graph, rows: readonly Slot[][]): Map<NodeKey, { other: Slot; rise: number }[]> {
  const places = new Map(rows.flatMap((row, index) => row.map((slot) => [slot.key, { slot, index }] as const)));
  const [kin, all] = [neighboursOf(edges.filter(isNaming), 'both'), neighboursOf(edges, 'both')];
  const tiesAt = (key: NodeKey, index: number): { other: Slot; rise: number }[] => {
    const neighbours = kin.has(key) ? kin : all;
    return (neighbours.get(key) ?? [])
      .filter((other) => neighbours.get(other)!.length <= HUB)
      .map((other) => ({ other: places.get(other)!.slot, rise: index - places.get(other)!.index }))
      .filter(({ rise }) => rise !== 0 && Math.abs(rise) <= NEAR_ROWS);
  };
  return new Map([...places].map(([key, { index }]) => [key, tiesAt(key, index)]));
}

/** Where the slots would be if they stood shoulder to shoulder. */
function offsetsOf(row: readonly Slot[]): number[] {
  let x = -PITCH;
  return row.map(({ band }, index) => (x += index > 0 && row[index - 1]!.band !== band ? PITCH + BAND_GAP : PITCH));
}

/** Moves the slots apart by the least that will do: those that collide are pooled, and centred as one. */
function spread(row: Slot[], width: number): void {
  const bands = [...new Set(row.map(({ band }) => band))];
  row.sort((a, b) => bands.indexOf(a.band) - bands.indexOf(b.band) || a.x - b.x);
  const offsets = offsetsOf(row);
  const pools: { sum: number; count: number }[] = [];
  for (const [index, { x }] of row.entries()) {
    let pool = { sum: x - offsets[index]!, count: 1 };
    for (let last = pools.at(-1); last && last.sum / last.count > pool.sum / pool.count; last = pools.at(-1)) {
      pool = { sum: pool.sum + last.sum, count: pool.count + pools.pop()!.count };
    }
    pools.push(pool);
  }
  const shifts = pools.flatMap(({ sum, count }) => Array.from({ length: count }, () => Math.round(sum / count)));
  for (const [index, slot] of row.entries())
    slot.x = offsets[index]! + clamp(shifts[index]!, 0, width - offsets.at(-1)!);
}

/** Nothing, if the nodes do not fit in: a row has grown far too long. */
function extend(graph: Graph, previous: Arrangement, added: readonly GraphNode[]): Arrangement | undefined {
  const moved = new Set(added.map(({ key }) => key));
  const rows = previous.map((row) => row.filter(({ key }) => !moved.has(key)).map((slot) => ({ ...slot })));
  const present = new Set(graph.nodes.map(({ key }) => key));
  const width = rows.flat().reduce((most, { x }) => Math.max(most, x), 0);
  for (const node of sortBy(added, [({ kind }) => STAGES[kind]])) {
    const row = rowFor(node, graph, rows, present);
    if (row.length >= 1.5 * columnsFor(graph)) return undefined;
    const ends = new Set(
      neighboursOf(
        graph.edges.filter((edge) => edge.source === node.key || edge.target === node.key),
        'both',
      ).get(node.key),
    );
    const near = rows.slice(Math.max(0, rows.indexOf(row) - 1), rows.indexOf(row) + 2).flat();
    const pulling = near.filter(({ key }) => ends.has(key));
    insert(row, slotOf(node, pulling.length > 0 ? Math.round(meanBy(pulling, ({ x }) => x)) : 0), present, width);
  }
  return rows.filter((row) => row.length > 0);
}

/** A row of its kind under the states that it names, which is made if there is none. */
function rowFor(node: GraphNode, { edges }: Graph, rows: Slot[][], present: ReadonlySet<NodeKey>): Slot[] {
  const [band, stage] = [bandOf(node), STAGES[node.kind]];
  const parts = new Set(edges.filter((edge) => edge.target === node.key && isNaming(edge)).map(({ source }) => source));
  const lastWith = (test: (slot: Slot) => boolean): number => rows.findLastIndex((row) => row.some(test));
  const under = lastWith((slot) => slot.band === band && parts.has(slot.key));
  const isPeer = (slot: Slot): boolean => slot.band === band && STAGES[slot.kind] === stage;
  const peers = rows.slice(under + 1).filter((row) => row.some(isPeer));
  const vacated = peers.find((row) => row.some((slot) => isPeer(slot) && !present.has(slot.key)));
  const found = vacated ?? (under < 0 ? minBy(peers, (row) => row.length) : peers[0]);
  if (found !== undefined) return found;
  const first = rows.findIndex((row) => row.some((slot) => slot.band === band));
  // A band that shares its row cannot have another without a frame taking in its neighbour.
  if (rows[first]?.some((slot) => slot.band !== band)) return rows[first];
  const earlier = lastWith((slot) => slot.band === band && STAGES[slot.kind] < stage);
  const apart = stage === 0 ? 0 : rows.length;
  const row: Slot[] = [];
  rows.splice(first < 0 ? apart : Math.max(under + 1, earlier + 1, first), 0, row);
  return row;
}

function insert(row: Slot[], slot: Slot, present: ReadonlySet<NodeKey>, width: number): void {
  const vacant = row.filter(({ key, band }) => band === slot.band && !present.has(key));
  const heir = minBy(vacant, ({ x }) => Math.abs(x - slot.x));
  if (heir !== undefined) return void Object.assign(heir, slot, { x: heir.x });
  if (row.some(({ band }) => band !== slot.band)) {
    const end = row.findLast(({ band }) => band === slot.band)!.x;
    for (const other of row) if (other.x > end) other.x += PITCH;
    slot.x = end + PITCH;
  } else slot.x = nearestFree(slot.x, row, width);
  row.push(slot);
  row.sort((a, b) => a.x - b.x);
}

/** The place nearest to `x` where a card has room beside those that start at `others`. Within `width`, if it can be. */
export function nearestFree(x: number, others: readonly { readonly x: number }[], width = Infinity): number {
  const places = [x, ...others.flatMap((other) => [other.x + PITCH, other.x - PITCH]).filter((each) => each >= 0)];
  const free = places.filter((place) => others.every((other) => Math.abs(other.x - place) >= PITCH));
  return (
    sortBy(
      free.map((place) => ({ place })),
      [({ place }) => Math.max(0, place - width), ({ place }) => Math.abs(place - x)],
    )[0]?.place ?? 0
  );
}
