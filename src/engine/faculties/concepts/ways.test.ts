import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { seededRandom } from '../../run/random.ts';
import { minus, plus, times, vector } from '../../terms/space.ts';
import { gapTo, Ways } from './ways.ts';

const blockAt = (x: number, y: number, length: number, angle: number) => ({
  at: vector(x, y, 0),
  half: vector(length / 2, 0.05, 0),
  cos: Math.cos(angle),
  sin: Math.sin(angle),
  margin: 0.3,
});

test('a way keeps its margin from whatever stands about', () => {
  const random = seededRandom(1);
  const [start, end] = [vector(-5, 0, 0), vector(5, 0, 0)];
  let bends = 0;
  for (const _ of range(40)) {
    const blocks = range(6).map(() => blockAt(6 * random() - 3, 4 * random() - 2, 2 * random(), 7 * random()));
    const points = [start, ...new Ways(blocks, start, 30, () => {}).to(end)!.points];
    const steps = points
      .slice(1)
      .flatMap((to, at) => range(50).map((step) => plus(to, times(minus(points[at]!, to), step / 50))));
    expect(Math.min(...steps.flatMap((point) => blocks.map((block) => gapTo(block, point))))).toBeGreaterThan(0.299);
    bends += points.length - 2;
  }
  expect(bends).toBeGreaterThan(40);
});

test('it goes by the nearer side, and not beyond its limit', () => {
  const to = (limit: number) =>
    new Ways([blockAt(2, 0.5, 2, Math.PI / 2)], vector(0, 0, 0), limit, () => {}).to(vector(4, 0, 0));
  expect(to(10)!.points.map(({ y }) => y)).toEqual([expect.closeTo(-0.9), expect.closeTo(-0.9), 0]);
  expect(to(4.2)).toBeUndefined();
});
