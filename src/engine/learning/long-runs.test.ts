import { expect, onTestFinished, test, vi } from 'vitest';
import { seededRandom } from '../run/random.ts';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import { NEW_PROJECT_SETTINGS } from '../settings/settings.ts';
import { Kiln, live, type Agent, type Setup, type World } from './test-support.ts';

/** Counts what can be reached from a value through members, arrays and collections. */
function reachableFrom(root: object): number {
  const seen = new Set<object>([root]);
  for (const node of seen) {
    const parts: unknown[] =
      node instanceof Map || node instanceof Set ? [...node.entries()].flat() : Object.values(node);
    for (const part of parts) if (typeof part === 'object' && part !== null) seen.add(part);
  }
  return seen.size;
}

/** A device is handed a port, and that leads to all that the executive holds. */
function liveObjectsAfter(frames: number, world: World, setup: Setup): number {
  // Lowered, so that a short run reaches it.
  const limit = vi.spyOn(LEARNING_LIMITS, 'rejections', 'get').mockReturnValue(5);
  onTestFinished(() => limit.mockRestore());
  return reachableFrom(live(world, { ...setup, frames, debug: false }).port);
}

const ALL_ON = { ...NEW_PROJECT_SETTINGS, filtered_attention: true, model_ranges: true, learned_block_credit: true };

test.each([
  ['the default settings', {}],
  ['every mechanism on', ALL_ON],
])('an agent in a world that stalls now and then holds no more after 4 times as long, with %s', (_, settings) => {
  const kiln = () =>
    new Kiln(
      0,
      (heat, amount, frame) => (frame % 50 < 47 ? heat + amount : heat),
      (frame) => 1 + (frame % 7),
    );
  const [early, late] = [200, 800].map((frames) => liveObjectsAfter(frames, kiln(), settings));
  expect(late).toBeLessThan(1.1 * early!);
});

/** Nothing in it follows from anything, but for the heat of `south`, which answers `stoke`. */
function chaos(seed: number): World {
  const random = seededRandom(seed);
  const oneOf = (a: string, b: string) => (random() < 0.5 ? a : b);
  let heat = 0.5;
  return {
    tick(_, senses) {
      senses.see('south', 'heat', heat);
      senses.see('tug', 'fuel', 100 * random());
      senses.see('tug', 'flame', oneOf('lit', 'dark'));
      senses.see('bell', 'sound', oneOf('ringing', 'quiet'));
      senses.see('lamp', 'flame', oneOf('lit', 'dark'));
      if (random() < 0.5) senses.babble('stoke', 'south', 1 + Math.floor(9 * random()));
      else senses.babble('tow', 'tug', 10 + Math.floor(9 * random()));
    },
    obey(command, [, amount]) {
      if (command === 'stoke') heat += Number(amount);
    },
  };
}

test.each([1, 2, 3])('in chaos the settings of a new project add little, and learning dies down (seed %i)', (seed) => {
  const [plain, full] = [{}, NEW_PROJECT_SETTINGS].map((settings) => live(chaos(seed), { ...settings, frames: 400 }));
  const lateLessons = ({ of }: Agent) => of('learned').filter(({ atUs }) => atUs > 20_000_000);
  expect(full!.learned.length).toBeLessThan(plain!.learned.length + 20);
  expect(lateLessons(full!).length).toBeLessThan(full!.learned.length / 10);
  const stoked = full!.of('outcome').filter(({ fact }) => fact.payload.startsWith('(mk.val south heat'));
  expect(stoked.length).toBeGreaterThan(150);
  expect(stoked.every(({ success }) => success)).toBe(true);
});
