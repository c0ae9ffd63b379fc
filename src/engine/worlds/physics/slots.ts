/**
 * Gives each thing in view an anonymous slot.
 *
 * Invariant: a thing keeps its slot only while it stays in view, a new one is drawn by chance, and a slot is empty for a
 * frame between two things. So a slot tells nothing of a thing but that it is the one of the frame before.
 * Guarded by physics.test.ts.
 */
export class Slots<Thing> {
  /** By slot. */
  readonly things: (Thing | undefined)[];

  constructor(
    count: number,
    private readonly random: () => number,
  ) {
    this.things = Array.from({ length: count }, () => undefined);
  }

  /** `inView` has the nearest first. Those for which there is no room go unseen. */
  update(inView: readonly Thing[]): void {
    const { things } = this;
    const kept = inView.slice(0, things.length);
    const free = things.flatMap((thing, slot) => (thing === undefined ? slot : []));
    things.forEach((thing, slot) => thing !== undefined && !kept.includes(thing) && (things[slot] = undefined));
    for (const thing of kept) {
      if (free.length === 0 || things.includes(thing)) continue;
      things[free.splice(Math.floor(this.random() * free.length), 1)[0]!] = thing;
    }
  }
}
