/** Where the things of any world are, from the attributes that say so, and what it takes to put one elsewhere. */
import { groupBy } from 'es-toolkit';
import type { CellAt, Claim } from '../../engine/run/recording/world/moment.ts';
import { axisOf } from '../../engine/run/recording/world/positions.ts';
import { numbersOf } from '../../engine/run/recording/world/values.ts';
import type { Shown } from '../../engine/trace/shown.ts';

/** One component of a cell's value. */
export interface Coordinate {
  readonly cell: CellAt;
  readonly component: number;
  /** 0 is across, and 1 is up. */
  readonly axis: number;
}

/** A thing with only one coordinate lies along a line. */
export interface Placed {
  readonly thing: string;
  readonly coordinates: readonly Coordinate[];
}

export function placedIn(cells: readonly CellAt[]): Placed[] {
  const numeric = cells.filter(({ bounds }) => bounds.length > 0);
  // With a space, no name is a member of Object, and none is a number that would be sorted ahead.
  const things = Object.entries(groupBy(numeric, ({ thing }) => ` ${thing}`)).map(([key, own]) => {
    const [whole, x, y] = (['whole', 'x', 'y'] as const).map((axis) =>
      own.find((cell) => axisOf(cell.attribute) === axis),
    );
    const coordinates = whole
      ? whole.bounds.slice(0, 2).map((_, component) => ({ cell: whole, component, axis: component }))
      : [x, y].flatMap((cell, axis) => (cell ? { cell, component: 0, axis } : []));
    return { thing: key.slice(1), coordinates };
  });
  if (things.some(({ coordinates }) => coordinates.length > 1)) return things;
  // A world of one dimension runs across, whatever it calls that.
  return things.map((placed) => ({ ...placed, coordinates: placed.coordinates.map((own) => ({ ...own, axis: 0 })) }));
}

/** What the agent claims of this cell along with `claim`, which may be about another. Failing that, its value. */
export function alongside({ claims, value }: CellAt, claim: Claim): Shown {
  const isPartner = ({ kind, beforeUs, negated }: Claim): boolean =>
    kind === claim.kind && beforeUs === claim.beforeUs && !negated;
  return (claims.includes(claim) ? claim : claims.find(isPartner))?.value ?? value;
}

/** Where it is, or would be by `claim`. Nothing if that is nowhere. */
export function positionOf({ coordinates }: Placed, claim?: Claim): number[] | undefined {
  const numbers = coordinates.flatMap(
    ({ cell, component }) => numbersOf(claim ? alongside(cell, claim) : cell.value)[component] ?? [],
  );
  return numbers.length === coordinates.length ? numbers : undefined;
}

/** The new value of each cell that has to change. `position` has a number for each coordinate. */
export function movesTo({ coordinates }: Placed, position: readonly number[]): Map<CellAt, Shown> {
  const moves = new Map<CellAt, Shown>();
  for (const [at, { cell, component }] of coordinates.entries()) {
    const [old, number = 0] = [moves.get(cell) ?? cell.value, position[at]];
    if (numbersOf(old)[component] !== number)
      moves.set(cell, typeof old === 'number' ? number : numbersOf(old).with(component, number));
  }
  return moves;
}

/** 1, 2 or 5 times a power of ten, so that about `count` of them span `length`. */
export function roundStep(length: number, count: number): number {
  const power = 10 ** Math.floor(Math.log10(length / count));
  return power * ([1, 2, 5].find((factor) => factor * power >= length / count) ?? 10);
}

/** The nearest multiple, without the noise of binary fractions. */
export function snapped(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(12));
}
