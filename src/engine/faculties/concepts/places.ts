/**
 * Places, each with the local map of what was seen from it, and the routes between them.
 *
 * Invariant: no way is searched for beyond the neighbourhood of a place. All longer journeys go by routes.
 */
import { maxBy, minBy, range, sortBy } from 'es-toolkit';
import type { ConceptsSettings } from '../../language/faculties/concepts.ts';
import { FACULTY_LIMITS } from '../../settings/faculty-limits.ts';
import { distance, plus, vector, type Vector } from '../../terms/space.ts';
import type { Part } from './part.ts';
import type { Surroundings } from './surroundings.ts';
import { gapTo, isClear, Ways, type Block, type Way } from './ways.ts';

export interface Place {
  /** Where it stood to look round. */
  readonly at: Vector;
  readonly parts: Set<Part>;
  /** The frame in which it last looked round there. */
  surveyed: number;
}

/** It can be taken either way. */
export interface Route {
  readonly ends: readonly [Place, Place];
  readonly corners: readonly Vector[];
}

const MOST_PLACES = FACULTY_LIMITS.places;
/** A neighbourhood is this many extents of way. */
const NEIGHBOURHOOD = 1.6;
/** A way that it can work out is preferred to a route as long, so that it never turns back to a place it has passed. */
const ROUTE_COST = 1.1;
/** In metres. A spot is worth a visit with this much room round it, and is the better for more, up to the second. */
const [CRAMPED, ROOMY] = [0.6, 2];
/** Further from every thing, the floor is empty. */
const EMPTY = 3;
/** How far beyond a neighbourhood it looks for a way round small things. */
const DETOUR = 4;
const ARRIVED = 0.3;

export const pointsOf = ({ ends, corners }: Route): Vector[] => [ends[0].at, ...corners, ends[1].at];

export class Places {
  all: Place[] = [];
  routes: Route[] = [];
  /** Those with nothing unknown next to them, as of so many losses of large things. */
  private readonly exhausted = new WeakMap<Place, number>();
  /** The latest spots that it failed to get to. */
  private unreached: Vector[] = [];

  constructor(
    private readonly settings: Pick<ConceptsSettings, 'extent'>,
    private readonly surroundings: Surroundings,
    private readonly spend: (units: number) => void,
  ) {}

  /** The nearest that reaches there. */
  placeOf(point: Vector, screens: readonly Block[] = this.surroundings.screens()): Place | undefined {
    const reaches = ({ at }: Place): boolean =>
      distance(at, point) < this.settings.extent && isClear(screens, at, point);
    return minBy(this.all.filter(reaches), ({ at }) => distance(at, point));
  }

  /** After a look round from `at`, in which `parts` were seen. */
  record(at: Vector, parts: ReadonlySet<Part>, frame: number, known: Place | undefined): void {
    if (!known && this.all.length >= MOST_PLACES) return;
    const place = known ?? { at, parts: new Set(), surveyed: frame };
    if (!known) this.all.push(place);
    place.surveyed = frame;
    for (const part of parts) place.parts.add(part);
    for (const part of place.parts) if (!this.surroundings.parts.has(part)) place.parts.delete(part);
    this.connect(place);
  }

  /**
   * The first stretch of the best way to `goal`, with the length of the whole. `thing` is what lies there.
   * If small things bar that stretch, as one in a doorway does, it leads through them, and the body shoves them aside.
   */
  course(from: Vector, goal: Vector, thing?: Part): Way | undefined {
    const blocks = this.surroundings.blocks((part) => part !== thing);
    const round = this.courseAmong(blocks, from, goal);
    if (round?.points.at(-1) === goal) return round;
    const fixtures = this.fixtures(thing);
    if (fixtures.length === blocks.length) return round;
    // Routes ignore small things, so `round` may lead to a place from which there is no way on.
    const through = this.courseAmong(fixtures, from, goal);
    const isBarred = through && !this.waysFrom(from, blocks, DETOUR).to(through.points.at(-1)!);
    return isBarred ? through : round;
  }

  private courseAmong(blocks: readonly Block[], from: Vector, goal: Vector): Way | undefined {
    const ways = this.waysFrom(from, blocks, 1);
    const direct = ways.to(goal);
    if (direct) return direct;
    const courses = [...this.lengthsTo(goal, blocks)].flatMap(([{ at }, rest]) => {
      const way = distance(at, from) > ARRIVED ? ways.to(at) : undefined;
      return way ? { points: way.points, length: way.length + rest } : [];
    });
    return minBy(courses, ({ length }) => length);
  }

  /** A spot that no place reaches: next to the nearest place that has one, or else where it stands. */
  frontier(from: Vector): Vector | undefined {
    if (this.all.length >= MOST_PLACES) return undefined;
    return this.nearestFrontier(from) ?? (this.isUnknown(from, this.surroundings.screens()) ? from : undefined);
  }

  giveUp(spot: Vector): void {
    this.unreached = [...this.unreached, spot].slice(-MOST_PLACES);
  }

  private isUnknown(spot: Vector, screens: readonly Block[]): boolean {
    return !this.placeOf(spot, screens) && this.unreached.every((other) => distance(other, spot) > ROOMY);
  }

  private nearestFrontier(from: Vector): Vector | undefined {
    const { lost } = this.surroundings.changes;
    const open = this.all.filter((place) => this.exhausted.get(place) !== lost);
    if (open.length === 0) return undefined;
    const blocks = this.surroundings.blocks();
    const lengths = this.lengthsTo(from, blocks);
    for (const place of sortBy(open, [(each) => lengths.get(each) ?? Infinity])) {
      const spot = lengths.has(place) ? this.frontierOf(place, blocks) : undefined;
      if (spot) return spot;
      this.exhausted.set(place, lost);
    }
    return undefined;
  }

  private frontierOf(place: Place, blocks: readonly Block[]): Vector | undefined {
    const ways = this.waysFrom(place.at, blocks);
    const screens = this.surroundings.screens();
    const steps = Math.floor(NEIGHBOURHOOD * this.settings.extent);
    const lattice = range(-steps, steps + 1);
    const spots = lattice.flatMap((x) => lattice.map((y) => plus(place.at, vector(x, y, 0))));
    this.spend(spots.length);
    const rated = spots.flatMap((at) => {
      const room = Math.min(...blocks.map((block) => gapTo(block, at)));
      const way = room > CRAMPED && room < EMPTY && this.isUnknown(at, screens) ? ways.to(at) : undefined;
      return way ? { at, worth: Math.min(room, ROOMY) - 0.1 * way.length } : [];
    });
    return maxBy(rated, ({ worth }) => worth)?.at;
  }

  private waysFrom(start: Vector, blocks: readonly Block[], further: number = 0): Ways {
    return new Ways(blocks, start, NEIGHBOURHOOD * this.settings.extent + further, this.spend);
  }

  /** Routes go round what is large. What fits the hand comes and goes, and is skirted on the day. */
  private fixtures(apart?: Part): Block[] {
    return this.surroundings.blocks((part) => !part.isHandy && part !== apart);
  }

  private connect(place: Place): void {
    const ways = this.waysFrom(place.at, this.fixtures());
    const own = this.all.flatMap((other): Route[] => {
      const way = other === place ? undefined : ways.to(other.at);
      return way ? [{ ends: [place, other], corners: way.points.slice(0, -1) }] : [];
    });
    this.routes = [...this.routes.filter(({ ends }) => !ends.includes(place)), ...own];
  }

  /** A route that has been blocked since is found anew, or given up. */
  private mend(): void {
    const fixtures = this.fixtures();
    const isOpen = (points: Vector[]): boolean => points.slice(1).every((to, at) => isClear(fixtures, points[at]!, to));
    const broken = this.routes.filter((route) => !isOpen(pointsOf(route)));
    this.spend(this.routes.length);
    for (const place of new Set(broken.map(({ ends }) => ends[0]))) this.connect(place);
  }

  /** From each place that has a way there. */
  private lengthsTo(goal: Vector, blocks: readonly Block[]): Map<Place, number> {
    this.mend();
    const ways = this.waysFrom(goal, blocks, 1);
    const lengths = new Map<Place, number>();
    const legs = this.routes.map((route) => ({ ends: route.ends, length: ROUTE_COST * lengthOfRoute(route) }));
    const offer = (place: Place, length: number): void => {
      if (length >= (lengths.get(place) ?? Infinity)) return;
      lengths.set(place, length);
      queue.add(place);
    };
    const queue = new Set<Place>();
    for (const place of this.all) offer(place, ROUTE_COST * (ways.to(place.at)?.length ?? Infinity));
    for (const place of queue) {
      queue.delete(place);
      for (const { ends, length } of legs) {
        if (ends.includes(place)) offer(ends[ends[0] === place ? 1 : 0], lengths.get(place)! + length);
      }
    }
    return lengths;
  }
}

function lengthOfRoute(route: Route): number {
  const points = pointsOf(route);
  return points.slice(1).reduce((sum, point, at) => sum + distance(points[at]!, point), 0);
}
