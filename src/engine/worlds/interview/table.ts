/**
 * The things on the table and the hands that move them.
 *
 * Invariant: no two things stand in one place, though a hand may hold one over another.
 */
import { COLORS, HANDS, PLACES, SHAPES, THINGS } from './names.ts';

export interface Thing {
  readonly label: string;
  readonly color: string;
  readonly shape: string;
  place: string;
  /** The last place that it had to itself. */
  footing: string;
}

export interface Hand {
  readonly label: string;
  readonly rest: string;
  place: string;
  load: Thing | undefined;
}

export function drawFrom<Item>(items: readonly Item[], random: () => number): Item | undefined {
  return items[Math.floor(random() * items.length)];
}

export class Table {
  readonly things: Thing[] = [];
  readonly hands: Readonly<Record<keyof typeof HANDS, Hand>> = {
    self: { ...HANDS.self, place: HANDS.self.rest, load: undefined },
    ben: { ...HANDS.ben, place: HANDS.ben.rest, load: undefined },
  };

  /** No two things look alike, so a colour and a shape name one. */
  constructor(random: () => number) {
    const looks = COLORS.flatMap((color) => SHAPES.map((shape) => ({ color, shape })));
    for (const label of THINGS) {
      const unused = looks.filter(({ color, shape }) => this.thingLike(color, shape) === undefined);
      const place = drawFrom(this.freePlaces, random)!;
      this.things.push({ label, ...drawFrom(unused, random)!, place, footing: place });
    }
  }

  get freePlaces(): string[] {
    return PLACES.filter((place) => !this.things.some((thing) => thing.place === place || thing.footing === place));
  }

  thingLike(color: string | undefined, shape: string | undefined): Thing | undefined {
    return this.things.find((thing) => thing.color === color && thing.shape === shape);
  }

  move(hand: Hand, place: string): void {
    const { load } = hand;
    if (load && this.freePlaces.includes(place)) load.footing = place;
    if (load) load.place = place;
    hand.place = place;
  }

  grab(hand: Hand): void {
    hand.load ??= this.things.find(({ place }) => place === hand.place);
  }

  /** What is dropped on another thing rolls back. */
  release(hand: Hand): void {
    if (hand.load) hand.load.place = hand.load.footing;
    hand.load = undefined;
  }

  withdraw(hand: Hand): void {
    this.release(hand);
    this.move(hand, hand.rest);
  }

  isHeld(thing: Thing): boolean {
    return Object.values(this.hands).some(({ load }) => load === thing);
  }

  put(thing: Thing, place: string): void {
    thing.place = thing.footing = place;
  }
}
