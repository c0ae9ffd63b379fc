/** Frees what has lapsed, a frame at a time. Nothing may depend on when it runs: lapsed things must already be ignored. */

export interface Perishable {
  /** Frees the item if it has lapsed. Otherwise gives the time by which it will have. */
  sweep(nowUs: number): number | undefined;
}

/** What ends late may still be withdrawn early, so it is looked at again after this many frames. */
const LONGEST_WAIT = 32;

export class Sweeper {
  private readonly wheel: Perishable[][] = Array.from({ length: LONGEST_WAIT + 1 }, () => []);
  private frame = 0;

  constructor(private readonly frameUs: number) {}

  add(item: Perishable, endUs: number): void {
    const wait = Math.min(LONGEST_WAIT, Math.max(1, Math.floor(endUs / this.frameUs) + 1 - this.frame));
    this.wheel[(this.frame + wait) % this.wheel.length]?.push(item);
  }

  nextFrame(nowUs: number): void {
    const slot = ++this.frame % this.wheel.length;
    const items = this.wheel[slot] ?? [];
    this.wheel[slot] = [];
    for (const item of items) {
      const endUs = item.sweep(nowUs);
      if (endUs !== undefined) this.add(item, endUs);
    }
  }
}
