import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runText } from '../run/test-support.ts';
import { anyHarbour, at, group, HARBOUR, inject, lookout, program, say, type GroupNumbers } from './test-support.ts';

const probes = (text: string, run_time = 450) => runText(HARBOUR + text, { run_time }).probes;
const boat = (sync: string, sln: number, res: number | string = 'forever') =>
  `b1:(boat 1 1) [[${sync} now ${sln} ${res} bay nil]]\n`;
/** Asks through `v`, the view of the first boat. */
const ask = (timeMs: number, prods: string) =>
  program(`ask_${timeMs}`, {
    prods: `(inj [(crate v:(fvw b1 bay) 1) []]) ${prods}`,
    mode: `RUN_ONCE ${timeMs}ms STATIC SILENT`,
  });

test('an update has the outcome of one that visits every view', () => {
  // Any change to one of these numbers, even by nothing, makes the next update visit every view.
  const prods = '(mod [east.low_res_thr 0]) (mod [west.low_res_thr 0])';
  const stir = (prods: string) => program('stir', { prods, mode: 'RUN_ALWAYS 20ms STATIC SILENT', host: 'office' });
  const property = fc.property(anyHarbour, (text) => {
    expect(runText(text + stir('')).probes).toEqual(runText(text + stir(prods)).probes);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

describe('resilience', () => {
  test.each([
    [130, ['130 harbour 1 2', '200 harbour 1 1']],
    [200, ['200 harbour 1 2', '300 harbour 1 1']],
  ])('counts the updates after an arrival at %i ms', (delayMs, expected) => {
    expect(
      probes(lookout('harbour', 'b.vw.res') + at(0, inject('(boat 1 1)', { sync: 'SYNC_HOLD', res: 2, delayMs }))),
    ).toEqual(expected);
  });

  test('set can make a view last for ever, and forever ignores requests', () => {
    const text = group('bay') + boat('SYNC_HOLD', 1, 1) + lookout('bay', 'b.vw.res');
    expect(probes(text + ask(10, '(set [v.res forever])') + ask(110, '(set [v.res 0])'), 230)).toEqual([
      '0 bay 1 1',
      '100 bay 1 forever',
      '200 bay 1 forever',
    ]);
  });

  test('with no updates a view never ends, and requests wait', () => {
    const text = group('bay', { upr: 0 }) + boat('SYNC_HOLD', 1, 1) + ask(10, '(set [v.sln 0])');
    expect(probes(text + ask(400, say('still', 'v.sln v.res')))).toEqual(['400 still 1 1']);
  });

  test('an object whose last view has ended cannot be injected again', () => {
    const text = group('bay') + boat('SYNC_ONCE', 0, 1) + lookout() + at(150, inject('b1'));
    expect(probes(text)).toEqual([]);
  });

  test('a group that dies takes its views with it', () => {
    const text =
      group('bay', {}, '[[SYNC_ONCE now 0 2 harbour nil COV_OFF 0]]') + boat('SYNC_HOLD', 1) + lookout('bay');
    expect(probes(text)).toEqual(['0 bay 1', '100 bay 1']);
  });
});

describe('saliency', () => {
  test('requests are averaged, and the result is held within 0 and 1', () => {
    const text = group('bay') + boat('SYNC_HOLD', 0.5) + lookout('bay', 'b.vw.sln');
    const requests = ask(10, '(mod [v.sln 0.25]) (set [v.sln 0])') + ask(110, '(mod [v.sln 5])');
    expect(probes(text + requests, 230)).toEqual(['0 bay 1 0.5', '100 bay 1 0.375', '200 bay 1 1']);
  });

  test('a saliency that is written like the threshold is not above it', () => {
    expect(probes(group('bay', { sln_thr: 0.4 }) + boat('SYNC_HOLD', 0.4) + lookout('bay'))).toEqual([]);
  });

  test.each([
    ['SYNC_ONCE', ['100 bay 1']],
    ['SYNC_PERIODIC', ['100 bay 1']],
    ['SYNC_HOLD', ['100 bay 1', '200 bay 1']],
    ['SYNC_AXIOM', ['100 bay 1', '200 bay 1']],
    ['7', []],
  ])('a view of mode %s that becomes salient', (sync, expected) => {
    expect(probes(group('bay') + boat(sync, 0) + lookout('bay') + ask(10, '(set [v.sln 1])'), 230)).toEqual(expected);
  });

  test.each<[GroupNumbers, string[]]>([
    [{}, ['0 bay 1 1', '100 bay 1 0.5', '200 bay 1 0.25', '300 bay 1 0.25']],
    [{ dcy_auto: 1 }, ['0 bay 1 1', '100 bay 1 0.5', '200 bay 1 0.25', '300 bay 1 0.125']],
  ])('decay with %o', (numbers, expected) => {
    const bay = group('bay', { dcy_per: -1, dcy_prd: 2, ...numbers });
    expect(probes(bay + boat('SYNC_HOLD', 1) + lookout('bay', 'b.vw.sln'), 330)).toEqual(expected);
  });

  test('a threshold that decays past a view makes it salient', () => {
    const bay = group('bay', { sln_thr: 0.8, dcy_per: -1, dcy_prd: 2, dcy_tgt: 1 });
    expect(probes(bay + boat('SYNC_ONCE', 0.3) + lookout('bay'))).toEqual(['200 bay 1']);
  });
});

describe('mod and set on a group', () => {
  const bell = (act: number) =>
    program('bell', { prods: say('bell'), mode: 'RUN_ALWAYS 70ms STATIC SILENT', host: 'bay', act });

  test('programs start and stop as the threshold moves past them', () => {
    const moves = at(10, '(set [bay.act_thr 0.25])') + at(210, '(mod [bay.act_thr 0.5])');
    expect(probes(group('bay', { act_thr: 0.5 }) + bell(0.5) + moves)).toEqual(['170 bell', '240 bell']);
  });

  test.each<[GroupNumbers, string]>([
    [{ c_act: 0 }, '(set [bay.c_act 1])'],
    [{ c_sln: 0 }, '(set [bay.c_sln 1])'],
    [{ c_sln_thr: 1 }, '(set [bay.c_sln_thr 0])'],
    [{ c_act_thr: 1 }, '(mod [bay.c_act_thr -1])'],
  ])('a group closed by %o offers its salient views when it opens', (numbers, request) => {
    expect(probes(group('bay', numbers) + boat('SYNC_ONCE', 1) + lookout('bay') + at(10, request))).toEqual([
      '100 bay 1',
    ]);
  });

  test('other numbers change at once, within their ranges, or not at all', () => {
    const changes =
      '(mod [bay.dcy_per -7]) (set [bay.high_sln_thr 3]) (mod [bay.upr -9]) (mod [bay.ntf_new 1]) (set [bay.dcy_auto 2]) (set [bay.avg_sln 1])';
    const shown = say('bay', 'bay.dcy_per bay.high_sln_thr bay.upr bay.ntf_new bay.dcy_auto bay.avg_sln');
    expect(probes(group('bay') + at(10, changes) + at(11, shown))).toEqual(['11 bay -1 1 0 0 0 0']);
  });

  test('a group that is given a period joins the grid of updates', () => {
    const text = group('bay', { upr: 0 }) + boat('SYNC_HOLD', 1) + lookout('bay') + at(170, '(set [bay.upr 3])');
    expect(probes(text, 430)).toEqual(['0 bay 1', '300 bay 1', '450 bay 1']);
  });
});

test('the statistics describe the views that the last update looked at', () => {
  const arrive = (sln: number, delayMs: number) => inject('(boat 1 1)', { sln, delayMs, host: 'bay' });
  const shown = say('bay', 'bay.avg_sln bay.high_sln bay.low_sln bay.avg_act bay.high_act bay.low_act');
  const text = group('bay') + at(0, arrive(0.25, 0), arrive(0.75, 0), arrive(1, 200), arrive(0, 210)) + at(220, shown);
  expect(probes(text)).toEqual(['220 bay 0.5 0.75 0.25 0 0 1']);
});
