/** Keeps the parts of the map in step with what is seen, and drops one that is not where it is expected. */
import { minBy } from 'es-toolkit';
import { bearingOf, distance, lengthOf, type Frame } from '../../terms/space.ts';
import type { Seen, Sensed } from '../body.ts';
import { Part } from './part.ts';
import { isClear, type Block } from './ways.ts';

/** The part of the view on which it relies: radians to each side, and metres. */
export const SURE_ANGLE = 0.7;
const [SURE_NEAREST, SURE_FURTHEST] = [0.2, 5];
/** A thing may wait a frame for a slot, and with so many in view the furthest may get none. */
const [MISSES, CROWD] = [3, 15];
/** In frames. A small thing of which it had no more than a glimpse soon fades. */
const [GLIMPSE, FADING] = [2, 10];
const MOST_PARTS = 500;
/** How much further it keeps from what hurts. */
const WARINESS = 0.25;

export class Surroundings {
  parts = new Set<Part>();
  inView: readonly Part[] = [];
  held: Part | undefined;
  /** How many large things it has found, and lost. */
  readonly changes = { found: 0, lost: 0 };

  constructor(
    private readonly clearance: number,
    private readonly spend: (units: number) => void,
  ) {}

  update({ things, pose, held }: Sensed): void {
    const tracked = new Map(this.inView.map((part) => [part.seen?.track, part]));
    const kept = new Set(things.map(({ track }) => tracked.get(track)));
    for (const part of this.inView) if (!kept.has(part)) part.seen = undefined;
    this.inView = things.map((seen) => {
      const known = tracked.get(seen.track);
      const found = known ? undefined : this.find(seen, pose);
      const part = known ?? found ?? this.add(Part.sighted(seen, pose));
      part.see(seen, pose, found !== undefined);
      return part;
    });
    // What has left the hand and the view at once has been eaten.
    if (this.held && !this.held.seen) this.drop(this.held);
    this.held = held && this.inView.find(({ seen }) => seen === held);
    this.spend(this.parts.size);
    this.fade();
    this.checkExpectations(pose);
  }

  /** What stands in the way of the body. */
  blocks(counts: (part: Part) => boolean = () => true): Block[] {
    return [...this.parts]
      .filter((part) => part.isObstacle && part !== this.held && counts(part))
      .map((part) => part.block(this.clearance + (part.effect?.concept.goal === 'pain' ? WARINESS : 0)));
  }

  /** What stands in the way of sight. */
  screens(apart?: Part): Block[] {
    return [...this.parts].filter((part) => part.isScreen && part !== apart).map((part) => part.block(0.05));
  }

  drop(part: Part): void {
    if (this.parts.delete(part) && !part.isHandy) this.changes.lost++;
  }

  private find(seen: Seen, pose: Frame): Part | undefined {
    const candidates = [...this.parts].filter((part) => !part.seen && part.couldBe(seen, pose));
    return minBy(candidates, ({ at }) => distance(at, pose.worldPlace(seen.place)));
  }

  private add(part: Part): Part {
    if (this.parts.size >= MOST_PARTS) this.drop([...this.parts].find(({ seen }) => !seen)!);
    this.parts.add(part);
    if (!part.isHandy) this.changes.found++;
    return part;
  }

  private fade(): void {
    for (const part of this.parts) {
      const { seen, frames, isHandy } = part;
      if (!seen && ++frames.unseen > FADING && frames.seen <= GLIMPSE && isHandy) this.drop(part);
    }
  }

  private checkExpectations(pose: Frame): void {
    if (this.inView.length >= CROWD) return;
    for (const part of this.parts) {
      if (part.seen) continue;
      const place = pose.ownPlace(part.at);
      const far = lengthOf(place);
      const isInCone = far > SURE_NEAREST && far < SURE_FURTHEST && Math.abs(bearingOf(place)) < SURE_ANGLE;
      if (isInCone && isClear(this.screens(part), pose.origin, part.at) && ++part.misses >= MISSES) this.drop(part);
    }
  }
}
