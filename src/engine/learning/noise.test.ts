import { describe, expect, test } from 'vitest';
import { seededRandom } from '../run/random.ts';
import { NEW_PROJECT_SETTINGS } from '../settings/settings.ts';
import { driveFor, Kiln, live, play, see, stateOf, trial, type Setup } from './test-support.ts';

const FRAMES = 300;
const ONE_MODEL = ['heat_and_kind_kiln', 'stoke_changes_heat', 'stoke_works_given_heat'];
const ONE_PERCENT = { noise: { heat: '1%' } };

/** The agent stokes at random, by amounts that may well be most of the heat. */
function babble(seed: number, gain: number, setup: Setup) {
  const random = seededRandom(seed);
  let expected = 100;
  const script = () => {
    const amount = Math.round((20 + 200 * random() - expected) / gain);
    expected += gain * amount;
    return amount;
  };
  const sensor = (heat: number) => heat * (1 + (2 * random() - 1) / 100);
  return live(new Kiln(100, (heat, amount) => heat + gain * amount, script, sensor), { ...setup, frames: FRAMES });
}

describe.each([1, 2, 3, 4, 5])('a sensor with 1%% noise, seed %i', (seed) => {
  test.each([
    ['the default settings', 1, {}],
    ['the settings of a new project', 1, NEW_PROJECT_SETTINGS],
    ['a guard that must be fitted', 2, NEW_PROJECT_SETTINGS],
  ])('gives one model that never fails, with %s', (_, gain, settings) => {
    const { learned, knows, held, failed } = babble(seed, gain, { ...settings, ...ONE_PERCENT });
    expect({ knows, failed }).toEqual({ knows: ONE_MODEL, failed: [] });
    expect(learned).toHaveLength(ONE_MODEL.length);
    expect(held.length).toBeGreaterThan(FRAMES - 15);
  });

  test('gives no prediction that holds if the noise is not declared', () => {
    expect(babble(seed, 1, NEW_PROJECT_SETTINGS).held).toEqual([]);
  });
});

test('a miss that the noise cannot account for is still a failure', () => {
  const afterReading = (heat: number) =>
    play(
      [trial(1, 'north heat', 100, 'stoke [north 50]', 150), trial(6, 'north heat', 200, 'stoke [north -190]', heat)],
      ONE_PERCENT,
    );
  expect(afterReading(12).held).toEqual([7]);
  expect(afterReading(12.5).failed).toEqual([7]);
});

test('noise may be an amount, and holds for its own attribute only', () => {
  const tape = [
    trial(1, 'north heat', 100, 'stoke [north 50]', 150.8),
    trial(6, 'tug fuel', 100, 'tow [tug 50]', 150.8),
  ];
  expect(play(tape, { noise: { heat: 0.5 } }).knows).toEqual(ONE_MODEL);
});

test('jitter is no change', () => {
  const tape = [100, 100.9, 99.2, 100.4].map((heat, i) => see(i + 1, `north heat ${heat}`));
  expect(play(tape, ONE_PERCENT).reasons).toEqual([]);
  expect(play(tape).reasons).toHaveLength(3);
});

test('a goal is reached as nearly as the sensor can tell', () => {
  const random = seededRandom(1);
  const kiln = new Kiln(
    100,
    (heat, amount) => heat + amount,
    (frame) => [40, -30][frame - 1],
    (heat) => heat * (1 + (2 * random() - 1) / 100),
  );
  const { of } = live(kiln, { ...ONE_PERCENT, ...driveFor('north heat 500', 5, 5) });
  expect(Math.abs(kiln.heat - 500)).toBeLessThan(2);
  expect(of('outcome').filter((outcome) => outcome.of === 'drive')).toMatchObject([{ success: true }]);
});

test('what moves along with a predicted thing is learned from noisy readings too', () => {
  const tow = (frame: number, from: number, amount: number) => [
    see(frame, 'tug hitched [barge]'),
    trial(frame, 'tug heat', from + 0.3, `tow [tug ${amount}]`, from + amount - 0.2),
    [see(frame, `barge heat ${from - 0.4}`), see(frame + 1, `barge heat ${from + amount + 0.4}`)],
  ];
  const tape = [trial(1, 'tug heat', 100, 'tow [tug 40]', 140), tow(5, 140, 90), tow(10, 230, -70)];
  const { held, failed } = play(tape, { ...ONE_PERCENT, source: stateOf('boat', 'heat') + stateOf('hull', 'heat') });
  expect({ held, failed }).toEqual({ held: [6, 11, 11], failed: [] });
});

test('noise for a label that does not exist is reported', () => {
  expect(play([], { noise: { north: 1 } }).of('problem')).toMatchObject([{ code: 'unknown-attribute' }]);
  expect(play([], { noise: { haet: 1 } }).of('problem')).toMatchObject([{ code: 'unknown-attribute' }]);
});
