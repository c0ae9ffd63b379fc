import { describe, expect, test } from 'vitest';
import { RUN_LIMITS } from '../settings/run-limits.ts';
import { claimText, outcomesIn, Seed } from './test-support.ts';

const { circularCascade, predictionDepth } = RUN_LIMITS;

/** Each model takes H to `factor × H + its position`, so with a factor of 2 no two ways give one value. */
function rivals(seed: Seed, names: string[], factor: number, from = 'heat', to = 'heat', rating = '0 9 1') {
  for (const [i, name] of names.entries()) {
    const gain = factor === 1 ? 1 : i;
    const guards = { forward: [`N:(+ (* H ${factor}) ${gain})`], backward: [`H:(/ (- N ${gain}) ${factor})`] };
    seed.model(name, `K ${from} H`, `K ${to} N`, { rating, ...guards });
  }
  return seed;
}

function warnings(run: ReturnType<Seed['run']>) {
  return run.of('problem').map(({ code, message }) => `${code}: ${message.replace(/, and was .*/, '')}`);
}

describe('models that feed each other', () => {
  test('say the same thing once, and look as far ahead as one alone', () => {
    const run = rivals(new Seed(200), ['even', 'odd'], 1).facts(100, ['kiln heat 0']).run();
    const said = new Set(run.of('predicted').map(({ fact }) => claimText(fact)));
    expect(said).toContain(`kiln heat ${predictionDepth}`);
    expect(run.of('predicted').length).toBeLessThan(150);
    expect(warnings(run)).toEqual([]);
  });

  test('stop at the limit if all that they say differs, with one warning, and are rated as ever', () => {
    const seed = rivals(new Seed(400), ['even', 'odd'], 2).facts(100, ['kiln heat 1']).facts(200, ['kiln heat 3']);
    const run = seed.run();
    expect(run.of('predicted').filter(({ atUs }) => atUs === 100_000)).toHaveLength(2 * (1 + circularCascade));
    expect(warnings(run)).toEqual(['cascade-limit: One prediction led to 250 steps round a circle of "even", "odd"']);
    const even = run.run.agent.program.definitions.find(({ object }) => object.label === 'even');
    expect(run.of('problem')[0]?.site).toBe(even?.object.site);
    expect(outcomesIn(run, 'prediction', 'odd')[0]).toBe('200 met');
  });

  test('stop there too if the circle runs through a state', () => {
    const seed = new Seed(200).state('both', ['K heat A', 'K heat B']).facts(100, ['kiln heat 1', 'kiln heat 5']);
    for (const [name, sum] of Object.entries({ sum: '(+ A B)', more: '(+ (* A 3) B)', less: '(- A B)' })) {
      seed.model(name, '(icst both [] [K A B] : :)', 'K heat N', { rating: '0 9 1', forward: [`N:${sum}`] });
    }
    const run = seed.run();
    expect(run.of('predicted').length + run.of('state-matched').length).toBeLessThan(4 * circularCascade);
    expect(warnings(run)).toEqual([expect.stringContaining('round a circle of "both"')]);
  });

  test('assume only so much about the past', () => {
    const seed = rivals(new Seed(5100), ['even', 'odd'], 2, 'heat', 'glow', '1 9 1');
    const run = rivals(seed, ['low', 'high'], 2, 'glow', 'heat', '1 9 1').facts(5000, ['not kiln heat 1000']).run();
    expect(run.of('assumed').length).toBeGreaterThan(predictionDepth);
    expect(run.of('assumed').length).toBeLessThanOrEqual(2 * (1 + circularCascade));
    expect(warnings(run)).toEqual([expect.stringContaining('One assumption led to 250 steps')]);
  });

  test('raise only so many goals for one', () => {
    const run = rivals(new Seed(200), ['even', 'odd'], 2).goal('kiln heat 1000000', 110, 9000).run();
    expect(run.of('subgoal')).toHaveLength(circularCascade);
    expect(warnings(run)).toEqual(['cascade-limit: One goal led to 250 steps round a circle of "even", "odd"']);
  });
});

describe('forks with no circle', () => {
  function ladder(rungs: number, factor: number) {
    const seed = new Seed(200).facts(100, ['kiln s0 0']);
    for (let i = 0; i < rungs; i++) rivals(seed, [`left${i}`, `right${i}`], factor, `s${i}`, `s${i + 1}`);
    return seed.run();
  }

  test('that join again cost in proportion to their number', () => {
    const run = ladder(30, 1);
    expect(run.of('predicted', 'left29').map(({ fact }) => claimText(fact))).toEqual(['kiln s30 30', 'kiln s30 30']);
    expect(warnings(run)).toEqual([]);
  });

  test('are followed far past the limit for circles', () => {
    const run = ladder(9, 2);
    expect(run.of('predicted', 'left8')).toHaveLength(2 ** 8);
    expect(warnings(run)).toEqual([]);
  });
});
