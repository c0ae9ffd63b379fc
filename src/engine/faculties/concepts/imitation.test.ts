import { expect, test } from 'vitest';
import { vector } from '../../terms/space.ts';
import { follow } from './imitation.ts';

const path = (...points: number[][]) => points.map(([x = 0, z = 0]) => vector(x, 0, z));
const STATES = path([-0.5, 1], [0.5, 1]);

test('a hand that keeps getting nearer to each state follows the procedure', () => {
  expect(follow(path([0.5, 0], [0, 0.5], [-0.4, 1], [-0.39, 1], [0, 1], [0.5, 1]), STATES)).toEqual(
    path([-0.4, 1], [0.5, 1]),
  );
});

test.for([
  ['backs off on the way', path([0.5, 0], [0, 0.5], [0.5, 0], [-0.5, 1], [0.5, 1])],
  ['takes them in another order', path([0.5, 0], [0.5, 1], [-0.5, 1])],
  ['goes on after the last', path([0.5, 0], [-0.5, 1], [0.5, 1], [0.5, 0])],
] as const)('one that %s does not', ([, seen]) => {
  expect(follow(seen, STATES)).toBeUndefined();
});
