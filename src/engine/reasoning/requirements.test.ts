import { expect, test } from 'vitest';
import { Seed, timeline } from './test-support.ts';
import type { FinishedRun } from '../run/test-support.ts';

const WARMING = '(imdl warming [] [K U0 U1] : :)';

function warming(runTimeMs: number) {
  return new Seed(runTimeMs).model('warming', 'K fuel peat', 'K heat 700');
}

function heard(run: FinishedRun) {
  return timeline(run.of('predicted').filter(({ silent }) => !silent));
}

test('a strong requirement alone blocks while its entry lasts, and no longer', () => {
  const seed = warming(400).requirement('choking', 'K flue blocked', `not ${WARMING}`);
  const run = seed
    .facts(100, ['kiln flue blocked'])
    .facts(110, ['kiln fuel peat'])
    .facts(300, ['kiln fuel peat'])
    .run();
  expect(heard(run)).toEqual(['300 kiln heat 700']);
});

test('an open value in a strong requirement matches anything', () => {
  const seed = warming(300).requirement('drenching', 'Sky rain Heavy', 'not (imdl warming [] [Any U0 U1] : :)');
  const run = seed.facts(100, ['sky rain 9']).facts(110, ['kiln fuel peat', 'stove fuel peat']).run();
  expect(run.of('predicted').map(({ silent }) => silent)).toEqual([true, true]);
});

test('a block that was right earns credit, and the blocked model is not blamed', () => {
  const seed = warming(300).requirement('choking', 'K flue blocked', `not ${WARMING}`, { rating: '0 2 0.5' });
  const run = seed.facts(100, ['kiln flue blocked', 'kiln fuel peat']).facts(200, ['kiln heat 20']).run();
  expect(run.of('rated', 'choking')).toMatchObject([{ cnt: 3, sr: expect.closeTo(2 / 3) }]);
  expect(run.of('rated', 'warming')).toEqual([]);
});

test('an inactive requirement does not count', () => {
  const withActivation = (activation: number) =>
    heard(
      warming(300).requirement('drawing', 'K flue clear', WARMING, { activation }).facts(100, ['kiln fuel peat']).run(),
    );
  expect(withActivation(1)).toEqual([]);
  expect(withActivation(0)).toEqual(['100 kiln heat 700']);
});
