import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CROWD } from './takers.ts';
import { Seed, timeline } from './test-support.ts';

/** States that share a member with those under test, and whose other member never comes. */
function withCrowd(seed: Seed, size: number): Seed {
  for (let i = 0; i < size; i++) seed.state(`idle_${i}`, ['K kind oven', `K dial_${i} V`]);
  return seed;
}

/** The work between two times, which leaves out that of loading. */
function workBetween(fromMs: number, toMs: number, size: number, write: (seed: Seed) => Seed): number {
  const workUntil = (runTimeMs: number): number => withCrowd(write(new Seed(runTimeMs)), size).run().run.work;
  return workUntil(toMs) - workUntil(fromMs);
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

test('nor does a crowd of states that all have their other member', () => {
  const [things, attributes] = [
    ['kiln', 'stove', 'hob'],
    ['kind oven', 'heat 5', 'heat 7', 'door shut', 'feeds kiln', 'feeds hob'],
  ];
  const claims = things.flatMap((thing) => attributes.map((attribute) => `${thing} ${attribute}`));
  const frames = fc.array(fc.shuffledSubarray(claims, { minLength: 4 }), { minLength: 3, maxLength: 3 });
  const STATES = [
    ['K kind oven', 'K heat H'],
    ['K door shut', 'K heat H', 'K kind oven'],
    ['K kind oven', 'L kind oven', 'K feeds L'],
    ['K kind oven', 'L door shut'],
  ];
  let found = 0;
  fc.assert(
    fc.property(frames, fc.constantFrom(...STATES), (arriving, members) => {
      const [alone, crowded] = [1, CROWD + 1].map((size) => {
        const seed = new Seed(400);
        for (let i = 0; i < size; i++) seed.state(`twin_${i}`, members, [`(<> ${i} -1)`]);
        for (const [frame, facts] of arriving.entries()) seed.facts(100 * (frame + 1), facts);
        return timeline(seed.run().of('state-matched', 'twin_0'));
      });
      expect(crowded).toEqual(alone);
      found += alone?.length ?? 0;
    }),
    { seed: 1, numRuns: 30 },
  );
  expect(found).toBeGreaterThan(30);
});

test.for(['before', 'after'])('work follows the states that hold, with what they share %s the rest', (order) => {
  const workOfFrames = (size: number): number => {
    const dials = Array.from({ length: size }, (_, i) => i);
    const [kinds, readings] = [dials.map((i) => `oven_${i} kind oven`), dials.map((i) => `oven_${i} dial_${i} 5`)];
    const facts = order === 'before' ? [...kinds, ...readings] : [...readings, ...kinds];
    return workBetween(300, 400, size, (seed) => seed.steady(facts));
  };
  expect(workOfFrames(4 * CROWD) / workOfFrames(2 * CROWD)).toBeLessThan(2.1);
});

test('a frame takes the same work however many states share a member with the one that matters', () => {
  const workOfFrames = (size: number): number =>
    workBetween(500, 1000, size, (seed) =>
      seed.state('hot', ['K kind oven', 'K heat H']).steady(['kiln kind oven', 'kiln heat 5']),
    );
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
