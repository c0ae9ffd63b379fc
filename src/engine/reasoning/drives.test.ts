import { describe, expect, test } from 'vitest';
import { runText } from '../run/test-support.ts';
import { commandsIn, outcomesIn, Seed, timeline } from './test-support.ts';

const STOKING = { command: 'stoke kiln', needs: ['kiln heat cold'], gives: ['kiln heat hot'] };

describe('the outcome of a drive', () => {
  const stoked = () =>
    new Seed(700)
      .action('stoking', STOKING)
      .drive('firing', 'kiln heat hot', { atMs: [110], byMs: 500 })
      .facts(100, ['kiln heat cold']);

  test('is reported when the predicted success comes true', () => {
    expect(outcomesIn(stoked().facts(200, ['kiln heat hot']).run(), 'drive')).toEqual(['200 met']);
  });

  test('is reported when it does not, and the executive does not plan again by itself', () => {
    const run = stoked().steady(['kiln heat cold'], 200).run();
    expect(outcomesIn(run, 'drive')).toEqual(['500 failed']);
    expect(commandsIn(run)).toEqual(['160 stoke kiln']);
  });

  test.for([
    ['fact', '500 failed'],
    ['|fact', '500 met'],
  ])('on a %s is traced even if its view has ended, though no program hears of it', ([sign, outcome]) => {
    const run = runText(`
firing:(ent 1) |[]
(mdl [] [(${sign} (mk.val self role cube 1) T0: T1: 1 1) (fact firing T0: T1: ::)] [] [] [stdin drives] 0 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]
(fact (goal (fact firing 0s:0ms:0us 0s:500ms:0us 1 1) self nil 1) 0s:0ms:0us 0s:0ms:0us 1 1) [[SYNC_ONCE now 1 1 primary nil]]
listen:(pgm [] [(ptn (${sign === 'fact' ? '|fact' : 'fact'} (success ::) ::) [])] [] [(prb [1 "print" "heard" []])] 1) |[]
(ipgm listen [] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever drives nil 1]]
`);
    expect([outcomesIn(run, 'drive'), run.probes]).toEqual([[outcome], []]);
  });
});

test('a target that is already predicted needs no plan', () => {
  const kiln = (fuel: string) =>
    new Seed(200)
      .action('stoking', STOKING)
      .model('smouldering', 'kiln fuel peat', 'kiln heat hot', { delayMs: 300 })
      .drive('firing', 'kiln heat hot')
      .facts(100, ['kiln heat cold', `kiln fuel ${fuel}`]);
  expect(commandsIn(kiln('none').run())).toEqual(['160 stoke kiln']);
  expect(commandsIn(kiln('peat').run())).toEqual([]);
});

describe('a drive to avoid something', () => {
  const bath = () =>
    new Seed(900)
      .action('closing', { command: 'close tap', needs: ['tap flow on'], gives: ['tap flow off'] })
      .model('filling', 'tap flow on', 'bath level full')
      .model('spilling', 'bath level full', 'floor surface wet');
  const dry = { atMs: [110], byMs: 800 };

  test('is met at its deadline if nothing has contradicted it, and asserts nothing', () => {
    const run = bath().drive('dry', 'not floor surface wet', dry).steady(['tap flow off']).run();
    expect(outcomesIn(run, 'drive')).toEqual(['800 met']);
    expect(run.of('injected').filter(({ text }) => text.includes('floor surface wet'))).toEqual([]);
    expect([commandsIn(run), run.of('no-plan')]).toEqual([[], []]);
  });

  test('fails when the thing happens', () => {
    const run = bath().drive('dry', 'not floor surface wet', dry).facts(400, ['floor surface wet']).run();
    expect(outcomesIn(run, 'drive')).toEqual(['400 failed']);
  });

  test('averts an event that is predicted', () => {
    const seed = new Seed(200)
      .action('draining', { command: 'drain bath', needs: ['bath plug in'], gives: ['bath plug out'] })
      .state('brimming', ['bath level full', 'bath plug in'])
      .model('filling', 'tap flow on', 'bath level full')
      .model('spilling', '(icst brimming [] [] : :)', 'floor surface wet')
      .drive('dry', 'not floor surface wet', dry);
    expect(commandsIn(seed.facts(100, ['tap flow on', 'bath plug in']).run())).toEqual(['160 drain bath']);
  });

  test('commits all the commands that it takes at once', () => {
    const seed = new Seed(200)
      .action('dousing', { command: 'douse F', needs: ['F flame lit'], gives: ['F flame out'] })
      .action('tidying', { command: 'tidy floor', needs: ['floor litter straw'], gives: ['floor litter none'] })
      .state('fire_risk', ['F flame lit', 'barn store hay'])
      .model('delivering', 'cart load hay', 'barn store hay')
      .model('burning', '(icst fire_risk [] [F] : :)', 'barn roof alight')
      .drive('safe', 'not barn roof alight', dry)
      .facts(100, ['lamp flame lit', 'candle flame lit', 'floor litter straw', 'cart load hay']);
    expect(commandsIn(seed.run()).toSorted()).toEqual(['160 douse candle', '160 douse lamp']);
  });

  test('leaves the state once it has come about', () => {
    const seed = new Seed(500).action('closing', {
      command: 'close tap',
      needs: ['tap flow on'],
      gives: ['tap flow off'],
    });
    const run = seed.world(['tap flow on']).drive('thrift', 'not tap flow on').run();
    expect(commandsIn(run)).toEqual(['160 close tap']);
    expect(outcomesIn(run, 'drive')).toEqual(['110 failed']);
  });

  test('leaves the state in several steps, by a model that predicts its denial', () => {
    const run = new Seed(400)
      .action('unlocking', { command: 'unlock cage', needs: ['cage lock on'], gives: ['cage lock off'] })
      .action('leaving', { command: 'leave cage', needs: ['cage lock off'], gives: ['not bird place cage'] })
      .drive('freedom', 'not bird place cage', { atMs: [110, 210] })
      .facts(100, ['bird place cage', 'cage lock on'])
      .facts(200, ['bird place cage', 'cage lock off'])
      .run();
    expect(timeline(run.of('command'))).toEqual(['160 unlock cage', '260 leave cage']);
  });
});
