import { expect, test } from 'vitest';
import { CONTROLS, playPong, scoreOf, VARIANTS } from './pong-match.ts';

test('it learns to return serves, also when its command works the other way and at half the scale', async () => {
  const match = await playPong(3, VARIANTS['command reversed and halved'], 40);
  expect(scoreOf(match)).toBeGreaterThanOrEqual(18);
  expect(match.problems).toEqual([]);
});

test.for(['still paddle', 'random paddle'] as const)('a %s returns at most 30 of 100 serves', async (name) => {
  const score = scoreOf(await playPong(1, CONTROLS[name]));
  expect(score).toBeGreaterThan(0);
  expect(score).toBeLessThanOrEqual(30);
});
