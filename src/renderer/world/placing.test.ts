import { expect, test } from 'vitest';
import type { CellAt, Claim } from '../../engine/run/recording/world/moment.ts';
import { movesTo, placedIn, positionOf } from './placing.ts';

function cell(thing: string, attribute: string, value: number | number[], claims: Claim[] = []): CellAt {
  const bounds = [value].flat().map((part) => [part, part] as const);
  return { thing, attribute, value, claims, bounds, sensed: [], isHidden: false, isMisread: false, lapsedUs: null };
}

function predicted(value: number, beforeUs: number): Claim {
  return { kind: 'prediction', status: 'open', negated: false, value, beforeUs, by: null, seq: 0 };
}

const axesOf = (...cells: CellAt[]) => placedIn(cells).map(({ coordinates }) => coordinates.map(({ axis }) => axis));

test('a lone y runs up a flat world, and across a world of one dimension', () => {
  expect(axesOf(cell('ball', 'position', [1, 2]), cell('paddle', 'y', 3))).toEqual([[0, 1], [1]]);
  expect(axesOf(cell('constructor', 'position', 1), cell('ball', 'position_y', 3))).toEqual([[0], [0]]);
});

test('predictions of x and y for one time make one place', () => {
  const [soon, later] = [predicted(11, 100), predicted(12, 200)];
  const [ball] = placedIn([cell('ball', 'x', 10, [later, soon]), cell('ball', 'y', 20, [predicted(21, 100)])]);
  expect([soon, later].map((claim) => positionOf(ball!, claim)?.join())).toEqual(['11,21', '12,20']);
});

test('a move keeps the height of a vector, and leaves alone what is already right', () => {
  const [drone, ball] = placedIn([cell('drone', 'pos', [1, 2, 3]), cell('ball', 'x', 1), cell('ball', 'y', 2)]);
  expect([...movesTo(drone!, [4, 5]).values()]).toEqual([[4, 5, 3]]);
  expect([...movesTo(ball!, [1, 5]).values()]).toEqual([5]);
});
