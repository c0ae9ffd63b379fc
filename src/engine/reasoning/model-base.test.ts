import { expect, test } from 'vitest';
import type { FinishedRun } from '../run/test-support.ts';
import { Seed } from './test-support.ts';

function moments(events: readonly { atUs: number }[]) {
  return events.map(({ atUs }) => atUs / 1000);
}

function deletionOf(run: FinishedRun, name: string) {
  return run.of('deleted', name).map(({ atUs, reason }) => `${atUs / 1000} ${reason}`);
}

test('the miss that phases a model out is counted', () => {
  const seed = new Seed(800).model('warming', 'K fuel peat', 'K heat 700', { rating: '1 1 1' });
  const run = seed.steady(['kiln fuel peat'], 100, 300).steady(['kiln heat 20'], 200, 400).run();
  expect(moments(run.of('phased-out'))).toEqual([300]);
  expect(run.of('rated').at(-1)).toMatchObject({ cnt: 3, sr: expect.closeTo(1 / 3) });
});

test('an idle model goes to the secondary group, and returns when it is right again', () => {
  const seed = new Seed(1800).model('warming', 'K fuel peat', 'K heat 700');
  const run = seed.facts(1400, ['kiln fuel peat']).facts(1500, ['kiln heat 700']).run({ primary_thz: 1 });
  expect(moments(run.of('phased-out'))).toEqual([1000]);
  expect(run.of('predicted')).toMatchObject([{ silent: true }]);
  expect(moments(run.of('phased-in'))).toEqual([1500]);
});

test('a model that stays idle in the secondary group is deleted', () => {
  const run = new Seed(3500).model('warming', 'K fuel peat', 'K heat 700').run({ primary_thz: 1, secondary_thz: 3 });
  expect(deletionOf(run, 'warming')).toEqual(['3000 idle']);
});

test('a match puts the time-out off', () => {
  const seed = new Seed(2000).state('fed', ['K fuel F']).state('lit', ['K glow G']).facts(600, ['kiln fuel peat']);
  const run = seed.run({ primary_thz: 1 });
  expect([deletionOf(run, 'lit'), deletionOf(run, 'fed')]).toEqual([['1000 idle'], ['1600 idle']]);
});

test('a deleted state takes its requirement with it, which leaves the model an orphan', () => {
  const seed = new Seed(1500).action('stoking', { command: 'stoke K', needs: ['K door shut'], gives: ['K heat 700'] });
  const run = seed.facts(1200, ['stove heat 20']).run({ primary_thz: 1 });
  expect(deletionOf(run, 'stoking_works')).toEqual(['1000 depends-on-deleted']);
  expect(deletionOf(run, 'stoking')).toEqual(['1200 orphaned']);
});

test('a model with a template and no requirement is deleted at the first input', () => {
  const seed = new Seed(300).facts(100, ['kiln heat 20']).add(`stray:(mdl [K:] []
   (fact (mk.val K: heat 1 :) T0: T1: : :)
   (fact (mk.val K: heat 2 :) T0: T1: : :)
|[] |[] [senses] 0 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]`);
  expect(deletionOf(seed.run(), 'stray')).toEqual(['100 orphaned']);
});
