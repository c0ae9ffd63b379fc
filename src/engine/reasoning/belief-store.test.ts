import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import type { Executive } from '../executive/executive.ts';
import { Sweeper } from '../executive/sweeper.ts';
import { makeClaim } from '../terms/claim.ts';
import { BeliefStore } from './belief-store.ts';
import { Belief } from './belief.ts';

test('of thousands of like beliefs, those that last are found, in their order', () => {
  const executive = { nowUs: 0, sweeper: new Sweeper(100) };
  const store = new BeliefStore(executive as unknown as Executive);
  const beliefs = range(3000).map(
    (i) => new Belief(makeClaim(false, 'like', 0, 100 * ((7 * i) % 20), 1), 'real', 'input', undefined),
  );
  for (const [i, belief] of beliefs.entries()) store.add(Object.assign(belief, { order: i + 1 }));
  for (const _ of range(22)) {
    executive.sweeper.nextFrame((executive.nowUs += 100));
    const lasting = beliefs.filter(({ beforeUs }) => beforeUs >= executive.nowUs);
    expect(store.find('like').map(({ order }) => order)).toEqual(lasting.map(({ order }) => order));
  }
});
