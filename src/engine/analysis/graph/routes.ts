/** The path of an edge, which goes round the cards in its way, and whether it is drawn without being asked for. */
import { clamp } from 'es-toolkit';
import { CARD_GAP, PITCH } from './arrange.ts';
import { centreOf, type Card, type Drawing, type Lane, type Point } from './drawing.ts';
import { isNaming, type GraphEdge } from './graph.ts';

/** How far an edge may reach and still be followed by eye, in pixels. */
const LONGEST_DROP = 290;
const LONGEST_NAMING_DROP = 700;
const LONGEST_REACH = 8 * PITCH;
/** How far an edge between neighbours in a row dips under them. */
const DIP = 30;
/** The end is straight for this long, so that the arrowhead sits square. */
const TIP = 5;

/** The others close loops or cross the whole graph. They are drawn for the selected node. */
export function isPlain({ cards }: Drawing, edge: GraphEdge): boolean {
  const [from, to] = [cards.get(edge.source)!, cards.get(edge.target)!];
  const drop = centreOf(to).y - centreOf(from).y;
  const isMoved = from.isPinned || to.isPinned;
  if (edge.kind === 'predicts' || (Math.abs(to.x - from.x) > LONGEST_REACH && !isMoved)) return false;
  if (isNaming(edge)) return isMoved || Math.abs(drop) <= LONGEST_NAMING_DROP;
  if (from.node.kind === 'fold' || to.node.kind === 'fold') return true;
  if (edge.kind !== 'goal') return isMoved || (drop > 0 && drop <= LONGEST_DROP);
  const isSubgoal = to.node.kind === 'model' && from.node.kind !== 'drive' && from.node.kind !== 'program';
  return !isSubgoal && (isMoved || Math.abs(drop) <= LONGEST_NAMING_DROP);
}

/** As SVG path data. */
export function routeOf({ cards, lanes }: Drawing, { source, target }: GraphEdge): string {
  const [from, to] = [cards.get(source)!, cards.get(target)!];
  const [startX, endX] = [portOf(from, to), portOf(to, from)];
  const [fromBottom, toBottom] = [from.y + from.height, to.y + to.height];
  if (from.y < toBottom && to.y < fromBottom) {
    const y = Math.max(fromBottom, toBottom) + DIP;
    return `M${at(startX, fromBottom)}C${at(startX, y)} ${at(endX, y)} ${at(endX, toBottom)}`;
  }
  const isDown = to.y > from.y;
  const start = { x: startX, y: isDown ? fromBottom : from.y };
  const end = { x: endX, y: isDown ? to.y : toBottom };
  const [top, bottom] = isDown ? [start.y, end.y] : [end.y, start.y];
  const crossed = lanes.filter((lane) => lane.bottom > top && lane.top < bottom);
  let path = `M${at(start.x, start.y)}`;
  let last = start;
  for (const lane of isDown ? crossed : crossed.toReversed()) {
    const ys = [Math.max(lane.top, top), Math.min(lane.bottom, bottom)];
    const [entry, exit] = isDown ? [ys[0]!, ys[1]!] : [ys[1]!, ys[0]!];
    // A low card in a high row is left and reached straight.
    const x = lane.cards.includes(from) ? start.x : lane.cards.includes(to) ? end.x : gapIn(lane, last.x, end.x, from);
    path += `${curve(last, { x, y: entry })}V${Math.round(exit)}`;
    last = { x, y: exit };
  }
  if (last.y === end.y) return path;
  return `${path}${curve(last, { x: end.x, y: end.y + (isDown ? -TIP : TIP) })}V${Math.round(end.y)}`;
}

/** Edges fan out along a card's side, towards their other ends. */
function portOf(card: Card, other: Card): number {
  return centreOf(card).x + clamp((other.x - card.x) * 0.14, -0.4 * card.width, 0.4 * card.width);
}

/** The way through with the least detour. Edges of one source share a track, and others keep a little apart. */
function gapIn({ cards }: Lane, lastX: number, endX: number, from: Card): number {
  const track = ((Math.abs(Math.round(from.x / PITCH)) % 3) - 1) * 4;
  const middle = (lastX + endX) / 2;
  const near = cards.filter(({ x }) => Math.abs(x - middle) <= LONGEST_REACH / 2);
  const sides = near.flatMap(({ x, width }) => [x - CARD_GAP / 2 + track, x + width + CARD_GAP / 2 + track]);
  const isFree = (x: number): boolean => cards.every((card) => x < card.x - 4 || x > card.x + card.width + 4);
  const detour = (x: number): number => (x - lastX) ** 2 + (x - endX) ** 2;
  const nearest = [middle, ...sides].toSorted((a, b) => detour(a) - detour(b));
  return nearest.find(isFree) ?? endX;
}

function curve(from: Point, to: Point): string {
  const y = (from.y + to.y) / 2;
  return `C${at(from.x, y)} ${at(to.x, y)} ${at(to.x, to.y)}`;
}

function at(x: number, y: number): string {
  return `${Math.round(x)},${Math.round(y)}`;
}
