/**
 * Composes what is known of single things into what a push will do to a layout.
 *
 * It takes for granted only that solids do not pass through each other, that they go the way they are pushed, and that a
 * swing is symmetrical and fades. Whether a thing yields, coasts, swings back or holds a spring comes from `Knowledge`.
 */
import type { Stimulus } from '../../language/faculties/design.ts';
import { distance, dot, minus, unit, type Vector } from '../../terms/space.ts';
import { SLIGHT } from './changes.ts';
import { ahead, extentOf, freeRun, leftOf, strip, type Footprint } from './footprint.ts';
import type { Knowledge, Occasion } from './knowledge.ts';
import { pieceIn, withMoved, type Layout, type Piece, type Push } from './layout.ts';

/** How a push reaches a piece. */
export interface Blow {
  readonly by: Occasion['by'];
  readonly direction: Vector;
  /** How far it is driven before it is left to itself. */
  readonly driven: number;
  readonly speed: number;
  /** What deals it, and how far that has to go first. Absent for the hand. */
  readonly from?: Readonly<{ piece: Piece; run: number }> | undefined;
}

export interface Contact extends Occasion, Blow {
  /** How far the piece could go before it met another. */
  readonly room: number;
}

export type Effect = Readonly<{ travel: number; swings: boolean }>;

/** A chain of things that push each other ends here. */
const MOST_CONTACTS = 12;
const TOUCHING = 0.04;
/** What is left of a swing after a quarter of its period, so that of two like blows the earlier is preferred. */
const FADING = 0.9;

export function tieOf(piece: Piece, direction: Vector, layout: Layout): Occasion['tie'] {
  const other = pieceIn(layout, piece.tiedTo);
  if (other === undefined) return 'none';
  return Math.abs(dot(direction, unit(minus(other.centre, piece.centre)))) > 0.7 ? 'along' : 'across';
}

export class Forecast {
  /** In the order of cause and effect. */
  readonly contacts: Contact[] = [];
  /** The floor that is swept, and by what. */
  readonly lanes: Readonly<{ id: number; direction: Vector; lane: Footprint }>[] = [];
  layout: Layout;
  private readonly swung = new Set<number>();

  constructor(
    private readonly before: Layout,
    { piece, direction }: Push,
    stroke: number,
    private readonly knowledge: Knowledge,
  ) {
    this.layout = before;
    this.shove(piece, { by: 'hand', direction, driven: stroke, speed: knowledge.handSpeed });
    for (const { id } of before) this.letGo(pieceIn(this.layout, id)!);
  }

  effectOn(id: number): Effect {
    const travel = distance(pieceIn(this.before, id)!.centre, pieceIn(this.layout, id)!.centre);
    return { travel, swings: this.swung.has(id) };
  }

  /** Returns how far the piece goes. */
  private shove(piece: Piece, blow: Blow): number {
    if (this.contacts.length >= MOST_CONTACTS) return 0;
    const { direction, driven, speed } = blow;
    const [next, room] = this.firstInWay(piece, direction);
    const contact = this.meet('push', piece, blow, room);
    const { behaviour = 'impeded', measure = 0 } = this.knowledge.expect(contact) ?? {};
    if (behaviour === 'impeded') return 0;
    const coast = behaviour === 'oscillating' ? speed / Math.max(1, measure) : speed * measure;
    let travel = behaviour === 'oscillating' && driven > 0 ? driven : driven + coast;
    if (next && room < travel) {
      const left = Math.max(0, driven - room);
      const slowed = left > 0 ? speed : (speed * (travel - room)) / coast;
      const from = { piece, run: room };
      travel = room + Math.min(left, this.shove(next, { by: 'thing', direction, driven: left, speed: slowed, from }));
    }
    const rest = behaviour === 'oscillating' ? (piece.rest ?? piece.centre) : piece.rest;
    this.layout = withMoved(this.layout, piece.id, this.sweep(piece, direction, travel), rest);
    return travel;
  }

  /** What is away from its rest swings back through it, unless something holds it there. */
  private letGo(piece: Piece): void {
    const { id, rest, centre } = piece;
    const amplitude = rest ? distance(rest, centre) : 0;
    if (rest === undefined || amplitude < SLIGHT) return;
    const direction = unit(minus(rest, centre));
    const tie = tieOf(piece, direction, this.layout);
    const own = this.knowledge.expect({ stimulus: 'push', piece, by: 'hand', tie });
    if (own?.behaviour !== 'oscillating') return;
    const [next, run] = this.firstInWay(piece, direction);
    const speed = own.measure * Math.sqrt(Math.max(0, run * (2 * amplitude - run))) * FADING ** (run / amplitude);
    const blow: Blow = { by: 'swing', direction, driven: 0, speed, from: { piece, run } };
    if (next && run < TOUCHING) {
      const load = this.meet('load', next, blow, amplitude);
      if (this.knowledge.expect(load)?.behaviour !== 'unimpeded') return;
      this.shove(next, { ...blow, by: 'thing', driven: amplitude, speed: (own.measure * amplitude) / 2 });
    } else if (next && speed > 0) this.shove(next, blow);
    this.sweep(piece, direction, 2 * amplitude);
    this.swung.add(id);
    this.layout = withMoved(this.layout, id, rest);
  }

  private meet(stimulus: Stimulus, piece: Piece, { by, direction, driven, speed, from }: Blow, room: number): Contact {
    const contact = {
      stimulus,
      piece,
      tie: tieOf(piece, direction, this.layout),
      by,
      direction,
      driven,
      speed,
      from,
      room,
    };
    this.contacts.push(contact);
    return contact;
  }

  private firstInWay(piece: Piece, direction: Vector): [Piece | undefined, number] {
    let first: [Piece | undefined, number] = [undefined, Infinity];
    for (const other of this.layout) {
      const run = other.id === piece.id ? Infinity : freeRun(piece, direction, other);
      if (run < first[1]) first = [other, run];
    }
    return first;
  }

  private sweep(piece: Piece, direction: Vector, travel: number): Vector {
    const { id, centre } = piece;
    const front = ahead(centre, direction, travel + extentOf(piece, direction));
    this.lanes.push({ id, direction, lane: strip(centre, front, extentOf(piece, leftOf(direction))) });
    return ahead(centre, direction, travel);
  }
}
