import { describe, expect, test } from 'vitest';
import { did, hold, play, see, stateOf, trial } from './test-support.ts';

const heat = (frame: number, before: number | string, command: string, after: number | string) =>
  trial(frame, 'north heat', before, command, after);

test('one change gives a state, a model and its requirement, which predict the next change', () => {
  const { learned, held } = play([heat(1, 200, 'stoke [north 35]', 235), heat(2, 235, 'stoke [north 20]', 255)]);
  expect(learned).toEqual(['2 heat_and_kind_kiln', '2 stoke_changes_heat', '2 stoke_works_given_heat']);
  expect(held).toEqual([3]);
});

test('a change that a model predicted starts no extractor', () => {
  const { held, reasons } = play([heat(1, 200, 'stoke [north 35]', 235), heat(2, 235, 'stoke [north 20]', 255)]);
  expect({ held, reasons }).toEqual({ held: [3], reasons: [] });
});

test('a learned model tells the programs in stdin of each prediction that it makes', () => {
  const source = `listen:(pgm [] [(ptn (mk.rdx : : [(fact (pred (fact (mk.val ::) ::) ::) ::)] :) [])] |[]
      [(prb [1 "print" "noticed" []])] 1) |[]
    (ipgm listen [] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]`;
  const tape = [heat(1, 200, 'stoke [north 35]', 235), heat(2, 235, 'stoke [north 20]', 255)];
  expect(play(tape, { source }).probes).toEqual(['220 noticed']);
});

test('with learning off nothing is learned', () => {
  expect(play(heat(1, 200, 'stoke [north 35]', 235), { learning: false }).learned).toEqual([]);
});

test('a lesson carries over to a thing of the same kind; another kind needs only a new requirement', () => {
  const { learned, held } = play([
    heat(1, 200, 'stoke [north 35]', 235),
    trial(5, 'south heat', 10, 'stoke [south 4]', 14),
    trial(9, 'pit heat', 50, 'stoke [pit 6]', 56),
  ]);
  expect(held).toEqual([6]);
  expect(learned.slice(3)).toEqual(['10 heat_and_kind_trough', '10 stoke_works_given_heat']);
});

test('each of two commands gets a model', () => {
  const { knows } = play([trial(1, 'north flame', 'dark', 'light [north]', 'lit'), did(1, 'press [north]')]);
  expect(knows).toEqual(expect.arrayContaining(['light_makes_flame_lit', 'press_makes_flame_lit']));
});

test('an effect that comes after a repeat of the old value is not put down to the command', () => {
  const { learned, reasons } = play([heat(1, 200, 'stoke [north 35]', 200), see(3, 'north heat 235')]);
  expect({ learned, reasons }).toEqual({ learned: [], reasons: ['no-cause'] });
});

describe('guards from one observation', () => {
  const inflow = (frame: number, before: number, rate: number, after: number) => [
    see(frame, `north heat ${before}`),
    hold(frame, `north inflow ${rate}`),
    see(frame + 1, `north heat ${after}`),
  ];
  const flame = (frame: number) => trial(frame, 'north flame', 'dark', 'light [north]', 'lit');

  test.each([
    ['no quantity', flame(1), flame(6)],
    ['a sum', heat(1, 200, 'stoke [north 35]', 235), heat(6, 9, 'stoke [north -2]', 7)],
    ['a product', heat(1, 20, 'magnify [north 3]', 60), heat(6, 7, 'magnify [north 2]', 14)],
    [
      'a sum of vectors',
      heat(1, '(vec2 1 2)', 'stoke [north (vec2 3 4)]', '(vec2 4 6)'),
      heat(6, '(vec2 0 9)', 'stoke [north (vec2 1 1)]', '(vec2 1 10)'),
    ],
    ['a rate', inflow(1, 300, 0.0005, 350), inflow(6, 10, 0.0002, 30)],
    ['a constant factor', inflow(1, 30, 7, 60), inflow(6, 11, 7, 22)],
    ['a constant step, from 0', inflow(1, 0, 7, 5), inflow(6, 11, 7, 16)],
    ['an argument equal to the old value', heat(1, 8, 'stoke [north 8]', 16), heat(6, 30, 'stoke [north 4]', 34)],
  ])('%s', (_, lesson, exam) => {
    const { held, failed } = play([lesson, exam]);
    expect({ held, failed }).toEqual({ held: [7], failed: [] });
  });

  test('a rate works when its reading is part of a state', () => {
    const agent = play([inflow(1, 300, 0.0005, 350), inflow(6, 10, 0.0002, 30)], { source: stateOf('kiln', 'inflow') });
    expect(agent.textOf('inflow_changes_heat')).toContain('(icst kiln_inflow');
    expect(agent.held).toEqual([7]);
  });

  test('a rate of 0 does not explain a small change', () => {
    expect(play(inflow(1, 10, 0, 10.5)).textOf('inflow_changes_heat')).toContain('NewHeat:(mul OldHeat 1.05)');
  });

  test.each([
    ['a constant', inflow(1, 30, 7, 60), 'inflow_changes_heat'],
    [
      'no quantity',
      [see(1, 'north flame dark'), hold(1, 'north damper open'), see(2, 'north flame lit')],
      'damper_open_makes_flame_lit',
    ],
  ])('going backward, a held cause with %s gets its timings', (_, tape, name) => {
    expect(play(tape).textOf(name)).toContain('CauseAfter:(sub EffectAfter 80ms) CauseBefore:(sub EffectBefore 100ms)');
  });
});

describe('reuse', () => {
  const source = stateOf('boat', 'heat') + stateOf('hull', 'heat');
  const tow = (frame: number, tug: number, barge: number, amount: number) => [
    see(frame, 'tug hitched [barge]'),
    trial(frame, 'tug heat', tug, `tow [tug ${amount}]`, tug + amount),
    [see(frame, `barge heat ${barge}`), see(frame + 1, `barge heat ${barge + amount}`)],
  ];

  test.each([
    ['takes the value that the first model predicts', 0],
    ['changes by the same amount', 100],
  ])('what changes along with a predicted thing %s', (_, gap) => {
    const tape = [trial(1, 'tug heat', 30, 'tow [tug 4]', 34), tow(5, 34, 34 + gap, 9), tow(10, 43, 43 + gap, 7)];
    const { knows, held, failed } = play(tape, { source });
    expect(knows).toContain('tow_also_changes_heat');
    expect({ held, failed }).toEqual({ held: [6, 11, 11], failed: [] });
  });
});

describe('states', () => {
  test('a state of the seed is used as it is', () => {
    const agent = play(heat(1, 200, 'stoke [north 35]', 235), { source: stateOf('kiln', 'heat') });
    expect(agent.knows).toEqual(['stoke_changes_heat', 'stoke_works_given_heat']);
    expect(agent.textOf('stoke_works_given_heat')).toContain('(icst kiln_heat');
  });

  test('two causes of one change share one new state', () => {
    const { knows } = play([heat(1, 2, 'stoke [north 4]', 6), did(1, 'magnify [north 3]')]);
    expect(knows.filter((name) => name === 'heat_and_kind_kiln')).toHaveLength(1);
    expect(knows).toEqual(expect.arrayContaining(['stoke_works_given_heat', 'magnify_works_given_heat']));
  });

  test('a reading that is reported twice is one member', () => {
    // Spelt otherwise, since a tape drops equal lines.
    const twice = see(1, 'north  heat 200');
    const tape = [heat(1, 200, 'stoke [north 35]', 235), twice, heat(6, 9, 'stoke [north 1]', 10)];
    expect(play(tape).held).toEqual([7]);
  });

  test('an instance stands in for its members, and other facts stay', () => {
    const tape = [
      see(1, 'north heat 5'),
      see(1, 'north damper open'),
      trial(1, 'north flame', 'dark', 'light [north]', 'lit'),
    ];
    const state = play(tape, { source: stateOf('kiln', 'heat') }).of('learned')[0]?.text ?? '';
    expect(state.match(/icst \w+|mk\.val \w+ \w+/g)?.toSorted()).toEqual([
      'icst kiln_heat',
      'mk.val Thing damper',
      'mk.val Thing flame',
    ]);
  });
});
