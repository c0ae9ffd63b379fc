import { expect, test } from 'vitest';
import { runText } from '../run/test-support.ts';
import { RUN_LIMITS } from '../settings/run-limits.ts';
import { Seed, timeline } from './test-support.ts';

test('a false forward guard rejects the instance', () => {
  const seed = new Seed(300).state('hot', ['K heat H'], ['(> H 500)']).facts(100, ['kiln heat 620', 'stove heat 80']);
  expect(timeline(seed.run().of('state-matched'))).toEqual(['100 (icst hot [] [kiln 620] false)']);
});

test('an instance is as confident as its least confident member', () => {
  const seed = new Seed(300).state('closed', ['K heat H', 'K door shut']);
  seed.facts(100, ['kiln heat 620'], 0.5).facts(100, ['kiln door shut'], 0.75);
  expect(
    seed
      .run()
      .of('state-matched')
      .map(({ fact }) => fact.confidence),
  ).toEqual([0.5]);
});

test('facts that could swap patterns make one instance', () => {
  const seed = new Seed(300).state('pair', ['A place P', 'B place P']).facts(100, ['cat place mat', 'dog place mat']);
  expect(timeline(seed.run().of('state-matched'))).toEqual(['100 (icst pair [] [cat mat dog] false)']);
});

test('many interchangeable patterns are filled in one order only', () => {
  const tables = Array.from({ length: 15 }, (_, i) => `table${i}`);
  const patterns = tables.slice(1).map((_, i) => `Table${i} status calling`);
  const seed = new Seed(300).state('rush', patterns);
  const { of } = seed
    .facts(
      100,
      tables.map((table) => `${table} status calling`),
    )
    .run();
  expect(of('problem')).toEqual([]);
  expect(new Set(timeline(of('state-matched'))).size).toBe(15);
});

test('patterns that a guard tells apart are not interchangeable', () => {
  const seed = new Seed(300).state('hotter', ['A heat HA', 'B heat HB'], ['(> HA HB)']);
  seed.facts(100, ['stove heat 80', 'kiln heat 620']);
  expect(timeline(seed.run().of('state-matched'))).toEqual(['100 (icst hotter [] [kiln 620 stove 80] false)']);
});

test('a join of unrelated patterns stops at its limit, names the state, and counts as work', () => {
  const seed = new Seed(300).state('everything', [
    'A size 1',
    'B size 2',
    'C size 3',
    'D size 4',
    'E size 5',
    'F size 6',
  ]);
  for (const size of [1, 2, 3, 4])
    seed.facts(
      100,
      Array.from({ length: 25 }, (_, i) => `box${i} size ${size}`),
    );
  const { of, run } = seed.run();
  expect(of('problem')).toMatchObject([{ code: 'join-limit', message: expect.stringContaining('"everything"') }]);
  expect(run.work).toBeGreaterThan(RUN_LIMITS.joinSteps);
});

test.each([
  [1.0000001, 1],
  [2, 0],
])('references that share their parts are compared to the end: %d against 1', (last, matches) => {
  const chain = (name: string, end: number) => [
    `${name}0:(mk.val self kind ${end} 1) |[]`,
    ...Array.from({ length: 60 }, (_, i) => `${name}${i + 1}:(mk.val self kind [${name}${i} ${name}${i}] 1) |[]`),
  ];
  const lines = [
    'kind:(ont 1) |[]',
    ...chain('a', 1),
    ...chain('b', last),
    '(fact b60 0s:0ms:0us 0s:100ms:0us 1 1) [[SYNC_ONCE now 1 1 primary nil]]',
    '(cst [] [(fact a60 T0: T1: : :)] [] [] [stdin] 1) [[SYNC_ONCE now 0 forever primary nil 1]]',
  ];
  expect(runText(lines.join('\n'), { run_time: 50 }).of('state-matched')).toHaveLength(matches);
});
