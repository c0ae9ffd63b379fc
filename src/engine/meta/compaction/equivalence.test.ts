import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Chain, conduct, STRONG } from './test-support.ts';

const stage = fc.record({
  gain: fc.integer({ min: 0, max: 3 }),
  frames: fc.constantFrom(1, 1, 1, 2, 3),
  rating: fc.constantFrom(STRONG, STRONG, STRONG, STRONG, '1 20 0.95', '0 4 1'),
});
const place = fc.nat(20);
const scenario = fc.record({
  stages: fc.array(stage, { minLength: 2, maxLength: 12, size: 'max' }),
  asked: fc.constantFrom('never', 'goal', 'drive'),
  /** In frames. Short ones put several waves on the line at once. */
  gaps: fc.array(fc.integer({ min: 1, max: 14 }), { minLength: 6, maxLength: 8 }),
  fault: fc.option(fc.record({ wave: fc.integer({ min: 3, max: 5 }), place, lasts: fc.boolean() })),
  extras: fc.array(fc.record({ kind: fc.constantFrom('fork', 'join', 'state', 'program', 'reuse', 'circle'), place }), {
    maxLength: 2,
  }),
  debug: fc.boolean(),
});
type Scenario = typeof scenario extends fc.Arbitrary<infer Value> ? Value : never;

function chainOf({ stages, asked, gaps, fault, extras }: Scenario): Chain {
  const starts = gaps.map((_, i) => 100 * gaps.slice(0, i + 1).reduce((a, b) => a + b));
  const lengthMs = 100 * stages.reduce((sum, { frames }) => sum + frames, 0);
  const chain = new Chain(starts.at(-1)! + lengthMs + 300, stages, asked === 'never' ? 'fact' : 'command');
  const stageAt = (n: number) => 1 + (n % stages.length);
  for (const [i, ms] of starts.entries()) {
    const isFaulty = fault && (fault.lasts ? i >= fault.wave : i === fault.wave);
    chain.wave(ms, asked === 'never' ? 10 * (i % 3) : 10, isFaulty ? stageAt(fault.place) : undefined);
  }
  if (asked !== 'never') chain.order(asked, starts, 10);
  const { seed } = chain;
  const strong = { rating: STRONG };
  for (const [i, extra] of extras.entries()) {
    const [name, at] = [`extra${i}`, stageAt(extra.place)];
    const seen = `(fact (pred (fact (mk.val line s${at} V: :) ::) ::) ::)`;
    if (extra.kind === 'fork') seed.model(name, `line s${at} V`, `not side${i} level V`, strong);
    if (extra.kind === 'join') seed.model(name, `side${i} level V`, `line s${at} V`, strong);
    if (extra.kind === 'state') seed.state(name, [`line s${at} V`]);
    if (extra.kind === 'program') seed.program([seen], [], ['(prb [1 "print" "foreseen" [V]])'], 'primary');
    if (extra.kind === 'reuse') seed.model(name, `(imdl m${at} [] [V: ::] : :)`, `not side${i} echo V`, strong);
    if (extra.kind === 'circle') seed.model(name, `line s${stages.length} V`, `line s${at} V`, strong);
  }
  return chain;
}

test('with compaction an agent gives the same commands, predicts the same and rates its models the same', () => {
  const reached = new Set<string>();
  fc.assert(
    fc.property(scenario, (each) => {
      const { seed } = chainOf(each);
      const [plain, compacted] = [false, true].map((compaction) => seed.run({ compaction, debug: each.debug }));
      expect(conduct(compacted!)).toEqual(conduct(plain!));
      for (const { reason } of compacted!.of('restored')) reached.add(`${each.asked} ${reason}`);
    }),
    { seed: 7, numRuns: 30 },
  );
  expect([...reached]).toEqual(expect.arrayContaining(['never failed', 'goal failed', 'drive failed']));
});
