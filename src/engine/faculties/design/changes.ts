/** The features of the behavioural level: what a sequence of sightings of one thing comes to. */
import { maxBy, sumBy } from 'es-toolkit';
import { distance, dot, minus, unit, type Vector } from '../../terms/space.ts';
import { flat } from './footprint.ts';
import type { Thing } from './thing.ts';

type Sighting = Readonly<{ place: Vector; motion: Vector }>;

export interface Change {
  /** From where it was to where it ended. */
  readonly travel: number;
  /** The furthest that it got from where it was. */
  readonly excursion: number;
  /** Absent unless it went to and fro. */
  readonly swing: Swing | undefined;
}

export interface Swing {
  /** In radians a second. */
  readonly rate: number;
  /** The share of its movement in each region, from one end of the swing to the other. */
  readonly density: readonly number[];
}

/** Less is no movement. */
export const SLIGHT = 0.03;
const REGIONS = 7;

/** Keeps every sighting of these things from now on. */
export class Trails {
  private readonly trails: Map<Thing, Sighting[]>;

  constructor(things: readonly Thing[]) {
    this.trails = new Map(things.map((thing) => [thing, [sightingOf(thing)]]));
  }

  extend(): void {
    for (const [thing, trail] of this.trails) if (thing.isInView) trail.push(sightingOf(thing));
  }

  /** By the id of the thing. */
  changes(): Map<number, Change> {
    return new Map([...this.trails].map(([{ id }, trail]) => [id, changeIn(trail)]));
  }
}

const sightingOf = ({ place, motion }: Thing): Sighting => ({ place: flat(place), motion: flat(motion) });

export function changeIn(trail: readonly Sighting[]): Change {
  const [first, last] = [trail[0]!.place, trail.at(-1)!.place];
  const excursion = Math.max(...trail.map(({ place }) => distance(place, first)));
  return { travel: distance(first, last), excursion, swing: swingIn(trail, last) };
}

function swingIn(trail: readonly Sighting[], end: Vector): Swing | undefined {
  const furthest = maxBy(trail, ({ place }) => distance(place, end))!.place;
  const [amplitude, line] = [distance(furthest, end), unit(minus(furthest, end))];
  const samples = trail.map(({ place, motion }) => ({ x: dot(minus(place, end), line), v: dot(motion, line) }));
  const aside = samples.filter(({ x }) => Math.abs(x) > SLIGHT / 3);
  const crossings = aside.filter(({ x }, at) => at > 0 && x * aside[at - 1]!.x < 0);
  // What rebounds from a wall passes its final place once.
  if (amplitude < SLIGHT || crossings.length < 2) return undefined;
  const free = samples.slice(samples.indexOf(crossings[0]!));
  const moved = sumBy(free, ({ v }) => Math.abs(v)) || 1;
  const widest = Math.max(...free.map(({ x }) => Math.abs(x)));
  const density = Array.from({ length: REGIONS }, () => 0);
  for (const { x, v } of free) density[Math.round(((x / widest + 1) / 2) * (REGIONS - 1))]! += Math.abs(v) / moved;
  // Speed against displacement gives the rate even when a period is only a few frames.
  const rate = Math.sqrt(sumBy(free, ({ v }) => v * v) / sumBy(free, ({ x }) => x * x));
  return { rate, density };
}
