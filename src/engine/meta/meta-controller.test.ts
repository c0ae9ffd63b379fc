import { expect, test } from 'vitest';
import { seededRandom } from '../run/random.ts';
import { COUNTERMEASURES, type Countermeasure } from '../settings/countermeasures.ts';
import { MetaController } from './meta-controller.ts';

interface Plant {
  /** The load that there would be with no countermeasure. */
  readonly demand: (sample: number) => number;
  /** The share of it that is left at each level. */
  readonly left?: readonly number[];
  /** Whether the demand shows in the rate of inputs. */
  readonly isVisible?: boolean;
  readonly allowed?: readonly Countermeasure[];
}

/** Only switching off drives helps this plant. */
function control(
  samples: number,
  { demand, left = [1, 0.7, 0.4, 0.2, 0.1], isVisible = true, allowed = COUNTERMEASURES }: Plant,
) {
  const controller = new MetaController(allowed, 100_000);
  const heights: number[] = [];
  let overloads = 0;
  for (let i = 0; i < samples; i++) {
    const asked = demand(i);
    const load = Math.min(1, asked * left[controller.levelOf('drives')]!);
    if (load === 1) overloads++;
    controller.see({ load, worstLatencyUs: 0 }, { inputs: isVisible ? asked * 100 : 100, drives: 0 });
    heights.push(COUNTERMEASURES.reduce((sum, name) => sum + controller.levelOf(name), 0));
  }
  const steps = heights.flatMap((height, i) =>
    height === (heights[i - 1] ?? 0) ? [] : Math.sign(height - (heights[i - 1] ?? 0)),
  );
  const relapses = steps.filter((step, i) => step > 0 && steps[i - 1] === -1).length;
  return { heights, relapses, overloads, controller };
}

test('a light load is left alone', () => {
  expect(Math.max(...control(500, { demand: () => 0.7 }).heights)).toBe(0);
});

test.each([0.8, 1, 1.5, 2, 3, 5])('under a steady load of %d it settles', (load) => {
  const { heights, relapses, overloads } = control(1000, { demand: () => load });
  expect(relapses).toBeLessThanOrEqual(2);
  expect(overloads).toBeLessThanOrEqual(4);
  expect(new Set(heights.slice(300)).size).toBe(1);
});

test('where one level hides the whole load, its tries become rare', () => {
  const { relapses, heights } = control(1000, { demand: () => 2, left: [1, 0.1, 0.1, 0.1, 0.1], allowed: ['drives'] });
  expect(relapses).toBe(2);
  expect(new Set(heights.slice(300)).size).toBe(1);
});

test.each([true, false])('it follows steps up and down (visible in the inputs: %s)', (isVisible) => {
  const loads = [0.2, 1.2, 3, 1.2, 0.2, 3, 0.2];
  const { heights, overloads } = control(1400, { demand: (i) => loads[Math.floor(i / 200)]!, isVisible });
  const [calm, some, much, less, none, again, after] = loads.map((_, i) => heights[200 * i + 199]!);
  expect([calm, none, after]).toEqual([0, 0, 0]);
  expect(Math.min(much!, again!)).toBeGreaterThan(some!);
  // A partial fall that shows in nothing but the load may have to wait for the next try.
  expect(less).toBeLessThan(isVisible ? much! - 4 : much!);
  expect(overloads).toBeLessThan(10);
});

test.each([1, 2, 3, 4, 5])('it does not follow noise, and stands down after it (seed %d)', (seed) => {
  const random = seededRandom(seed);
  const { heights, relapses } = control(1100, { demand: (i) => (i < 1000 ? 1 + 2 * random() : 0.2) });
  expect(relapses).toBeLessThanOrEqual(4);
  expect(heights[999]).toBeGreaterThan(0);
  expect(heights.at(-1)).toBe(0);
});

test('it uses only what it is allowed', () => {
  const { controller } = control(20, { demand: () => 2, allowed: ['horizon'] });
  expect(COUNTERMEASURES.map((name) => controller.levelOf(name))).toEqual([0, 0, 0, 4, 0]);
});
