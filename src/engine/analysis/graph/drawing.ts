/** Where everything is, in pixels. The window, the SVG and the JSON all show this one description. */
import { append } from '../lint/study/survey.ts';
import { CARD_WIDTH, nearestFree, PITCH, type Arrangement } from './arrange.ts';
import type { Graph, GraphEdge, GraphNode, NodeKey, NodeKind } from './graph.ts';
import type { View } from './views.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Box = Point & Size;

export interface Card extends Box {
  readonly node: GraphNode;
  readonly isPinned: boolean;
}

export interface Frame extends Box {
  readonly group: string;
}

/** The strip that a row takes up. Edges cross it between its cards. */
export interface Lane {
  readonly top: number;
  readonly bottom: number;
  readonly cards: readonly Card[];
}

export interface Drawing {
  readonly cards: ReadonlyMap<NodeKey, Card>;
  readonly edges: readonly GraphEdge[];
  readonly frames: readonly Frame[];
  readonly lanes: readonly Lane[];
  readonly bounds: Box;
}

/** Fixed for each kind, so that typing in a definition moves nothing. */
const HEIGHTS: Readonly<Record<NodeKind, number>> = {
  entity: 32,
  sense: 32,
  command: 32,
  requirement: 60,
  'anti-requirement': 60,
  drive: 60,
  state: 76,
  model: 76,
  program: 76,
  fold: 76,
};
const ROW_GAP = 34;
const FRAME_PADDING = 12;
const FRAME_GAP = 14;
const CLEARANCE = 8;

/** Where a line may end inside a name of three or more words. It would else leave the line before it almost empty. */
export const NAME_BREAK = /(?<=_)(?:(?<=_\w+_)|(?=\w+_))/;

/** How many lines of text a card has room for under its name. */
export function linesOf({ height }: Card): number {
  return Math.floor((height - 28) / 15.5);
}

/** In a hierarchy the models are on top. */
export function draw(graph: Graph, arrangement: Arrangement, view: View, pins: ReadonlyMap<NodeKey, Point>): Drawing {
  const nodes = new Map(graph.nodes.map((node) => [node.key, node]));
  const cardAt = (node: GraphNode, { x, y }: Point): Card => {
    return { node, x, y, width: CARD_WIDTH, height: HEIGHTS[node.kind], isPinned: pins.has(node.key) };
  };
  const pinned = [...pins].flatMap(([key, point]) => (nodes.has(key) ? cardAt(nodes.get(key)!, point) : []));
  const lanes: Lane[] = [];
  let band: string | undefined;
  for (const row of view === 'hierarchy' ? arrangement.toReversed() : arrangement) {
    const slots = row.filter(({ key }) => nodes.has(key));
    if (slots.length === 0) continue;
    const top = band === undefined ? 0 : lanes.at(-1)!.bottom + ROW_GAP + (slots[0]!.band === band ? 0 : FRAME_GAP);
    const bottom = top + Math.max(...slots.map(({ kind }) => HEIGHTS[kind]));
    const own = slots
      .filter(({ key }) => !pins.has(key))
      .map(({ key, kind, x }) => cardAt(nodes.get(key)!, { x, y: (top + bottom - HEIGHTS[kind]) / 2 }));
    const intruders = pinned.filter(({ y, height }) => y < bottom + CLEARANCE && y + height > top - CLEARANCE);
    lanes.push({ top, bottom, cards: makeRoom(own, intruders) });
    band = slots[0]!.band;
  }
  const cards = new Map<NodeKey, Card>();
  for (const row of [...lanes.map((lane) => lane.cards), pinned])
    for (const card of row) cards.set(card.node.key, card);
  const frames = framesOf(cards.values());
  return { cards, edges: graph.edges, frames, lanes, bounds: boundsOf([...cards.values(), ...frames]) };
}

/** A card that a pinned one would cover steps aside. */
function makeRoom(cards: readonly Card[], intruders: readonly Card[]): Card[] {
  const isCovered = ({ x }: Card): boolean => intruders.some((other) => Math.abs(other.x - x) < PITCH - CLEARANCE);
  const placed = [...intruders, ...cards.filter((card) => !isCovered(card))];
  for (const card of cards.filter(isCovered)) placed.push({ ...card, x: nearestFree(card.x, placed) });
  return placed.toSorted((a, b) => a.x - b.x);
}

function framesOf(cards: Iterable<Card>): Frame[] {
  const groups = new Map<string, Card[]>();
  for (const card of cards) if (card.node.group !== null) append(groups, card.node.group, card);
  return [...groups].map(([group, members]) => ({ group, ...grown(boundsOf(members), FRAME_PADDING) }));
}

export function boundsOf(boxes: readonly Box[]): Box {
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function grown({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}
