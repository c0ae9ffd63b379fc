import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CROWD } from './takers.ts';
import { Seed, timeline } from './test-support.ts';

/** States that share a member with those under test, and whose other member never comes. */
function withCrowd(seed: Seed, size: number): Seed {
  for (let i = 0; i < size; i++) seed.state(`idle_${i}`, ['K kind oven', `K dial_${i} V`]);
  return seed;
}

const arrivals = fc.array(
  fc.record({
    atMs: fc.constantFrom(100, 130, 200, 400, 450, 700),
    claim: fc.constantFrom('kiln kind oven', 'stove kind oven', 'kiln heat 5', 'stove heat 7', 'kiln door shut'),
  }),
  { minLength: 6, maxLength: 14 },
);

test('a crowd changes neither which instances are found nor when', () => {
  let found = 0;
  fc.assert(
    fc.property(arrivals, (facts) => {
      const [alone, crowded] = [0, CROWD].map((size) => {
        const seed = new Seed(900)
          .state('hot', ['K kind oven', 'K heat H'])
          .state('sealed', ['K door shut', 'K heat H', 'K kind oven']);
        for (const { atMs, claim } of facts) seed.facts(atMs, [claim]);
        return timeline(withCrowd(seed, size).run().of('state-matched'));
      });
      expect(crowded).toEqual(alone);
      found += alone?.length ?? 0;
    }),
    { seed: 1, numRuns: 20 },
  );
  expect(found).toBeGreaterThan(10);
});

test('a frame takes the same work however many states share a member with the one that matters', () => {
  const workOfFrames = (size: number): number => {
    const [short = 0, long = 0] = [500, 1000].map((runTimeMs) => {
      const seed = new Seed(runTimeMs).state('hot', ['K kind oven', 'K heat H']);
      return withCrowd(seed.steady(['kiln kind oven', 'kiln heat 5']), size).run().run.work;
    });
    return long - short;
  };
  expect(workOfFrames(10 * CROWD)).toBe(workOfFrames(0));
});

test('a state that is set aside is idle only once its shared member has stopped too', () => {
  const deletions = (untilMs: number): number => {
    const seed = new Seed(3500).steady(['kiln kind oven'], 100, untilMs);
    return withCrowd(seed, CROWD + 1)
      .run({ primary_thz: 1 })
      .of('deleted').length;
  };
  expect([deletions(3500), deletions(500)]).toEqual([0, CROWD + 1]);
});
