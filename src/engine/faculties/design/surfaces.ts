/**
 * The topological level: each surface is a network of views, joined by the actions that lead from one to the next.
 *
 * Invariant: a view's point and normal are in the axes of its thing, so the network moves with the thing at no cost.
 */
import { range } from 'es-toolkit';
import { bearingOf, dot, lengthOf, minus, vector, wrapped, type Frame, type Vector } from '../../terms/space.ts';
import type { Seen } from '../body.ts';
import { flat } from './footprint.ts';

/** The paper's 6-tuple. The view itself is a point with its normal. */
export interface Element {
  readonly view: Readonly<{ point: Vector; normal: Vector }>;
  readonly distance: number;
  /** Of the normal from the line of sight, across and up. */
  readonly alpha: number;
  readonly beta: number;
  /** Of the beam, across and up. */
  readonly theta: number;
  readonly phi: number;
}

export interface Link {
  readonly from: Element;
  readonly to: Element;
  readonly action: 'pan' | 'tilt' | 'move';
}

/** A partial topological network. */
export interface Surface {
  readonly elements: readonly Element[];
  readonly links: readonly Link[];
  readonly isCurved: boolean;
}

export type Beam = readonly [bearing: number, elevation: number];
/** In the body's own axes. */
export type Echo = Readonly<{ place: Vector; normal: Vector }>;

const EYE = vector(0, 0, 0.9);
const [COLUMNS, ROWS] = [9, 7];
/** Cosines between normals. Below the first lies an edge, and below the second a surface is not flat. */
const [EDGE, FLAT] = [0.5, 0.98];

const elevationOf = (line: Vector): number => Math.atan2(line.z, lengthOf(flat(line)));

/** A raster, row by row, that just covers the thing as it looks from here. `own` has its axes, in those of the body. */
export function beamsAt({ size, place }: Seen, own: Frame): Beam[] {
  const corners = range(8).map((bits) => {
    const side = (bit: number): number => (bits & bit ? 0.5 : -0.5);
    return minus(own.worldPlace(vector(size.x * side(1), size.y * side(2), place.z + size.z * side(4))), EYE);
  });
  const spread = (angles: number[], count: number): number[] => {
    const [least, most] = [Math.min(...angles), Math.max(...angles)];
    return range(count).map((at) => least + ((most - least) * (at + 0.5)) / count);
  };
  const bearings = spread(corners.map(bearingOf), COLUMNS);
  return spread(corners.map(elevationOf), ROWS).flatMap((phi) => bearings.map((theta): Beam => [theta, phi]));
}

export function elementOf([theta, phi]: Beam, { place, normal }: Echo, own: Frame): Element {
  const back = minus(EYE, place);
  return {
    view: { point: own.ownPlace(place), normal: own.ownDirection(normal) },
    distance: lengthOf(back),
    alpha: wrapped(bearingOf(normal) - bearingOf(back)),
    beta: elevationOf(normal) - elevationOf(back),
    theta,
    phi,
  };
}

const likeness = (a: Element, b: Element): number => dot(a.view.normal, b.view.normal);

/** Grows each surface from view to view, and stops at its boundary: an edge, or a beam that missed the thing. */
export function surfacesIn(raster: readonly (Element | undefined)[]): Surface[] {
  const taken = new Set<number>();
  return raster.flatMap((first, start) => {
    if (first === undefined || taken.has(start)) return [];
    const [cells, links] = [new Set([start]), [] as Link[]];
    for (const cell of cells) {
      taken.add(cell);
      const across = [cell - 1, cell + 1].filter((next) => Math.floor(next / COLUMNS) === Math.floor(cell / COLUMNS));
      for (const next of [...across, cell - COLUMNS, cell + COLUMNS]) {
        const [from, to] = [raster[cell]!, raster[next]];
        if (to === undefined || taken.has(next) || likeness(from, to) < EDGE) continue;
        cells.add(next);
        links.push({ from, to, action: across.includes(next) ? 'pan' : 'tilt' });
      }
    }
    const elements = [...cells].map((cell) => raster[cell]!);
    return { elements, links, isCurved: elements.some((each) => likeness(each, first) < FLAT) };
  });
}

/** What is seen of a known surface from a new place is joined to it by the move that led there. */
export function joined(known: readonly Surface[], fresh: readonly Surface[]): Surface[] {
  const all = [...known];
  for (const surface of fresh) {
    const to = surface.elements[0]!;
    const at = all.findIndex(({ isCurved, elements }) =>
      isCurved || surface.isCurved ? isCurved && surface.isCurved : likeness(elements[0]!, to) > FLAT,
    );
    const old = all[at];
    if (old === undefined) all.push(surface);
    else {
      const links = [...old.links, { from: old.elements.at(-1)!, to, action: 'move' } as const, ...surface.links];
      all[at] = { elements: [...old.elements, ...surface.elements], links, isCurved: old.isCurved };
    }
  }
  return all;
}
