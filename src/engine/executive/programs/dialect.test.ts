import { describe, expect, test } from 'vitest';
import { runText } from '../../run/test-support.ts';
import { at, HARBOUR, inject, program, say } from '../test-support.ts';

const probes = (text: string) => runText(HARBOUR + text, { run_time: 250 }).probes;
const start = (instance: string) => inject(instance, { sln: 0, more: '1' });
/** What an expression evaluates to, or nothing if it fails. */
const valueOf = (code: string) => probes(at(0, say('is', code)))[0]?.slice('0 is '.length);

describe('instances', () => {
  const greet = `greet:(pgm [(ptn (boat n: :) [(> n 0)])] [] [] [${say('hello', 'n')}] 1) |[]\n`;

  test.each([
    ['(ins greet [(boat 1 1)] RUN_ONCE 5ms STATIC SILENT)', ['15 hello 1']],
    ['(ipgm greet [(boat 1 1)] RUN_ONCE 5ms STATIC SILENT 1)', ['15 hello 1']],
    ['(ins greet [] RUN_ONCE 5ms STATIC SILENT)', []],
    ['(ins greet [(berth 1 1)] RUN_ONCE 5ms STATIC SILENT)', []],
    ['(ins greet [(boat 0 1)] RUN_ONCE 5ms STATIC SILENT)', []],
  ])('%s', (instance, expected) => {
    expect(probes(greet + at(10, start(instance)))).toEqual(expected);
  });

  test('a view with no activation does not run', () => {
    expect(probes(greet + at(10, inject('(ins greet [(boat 1 1)] RUN_ONCE 5ms STATIC SILENT)')))).toEqual([]);
  });

  test('a program that a program writes has its values, and computes what stands under \\', () => {
    const inner = `(pgm [] [(ptn (berth m: :) [])] [(\\ (> m n))] [${say('inner', 'n now (\\ now) (+ m n)')}] 1)`;
    const prods = `(inj [p:${inner} []]) ${start('(ins p [] RUN_ALWAYS 0us STATIC SILENT)')}`;
    const text = program('outer', { inputs: '(ptn (boat n: :) [])', prods }) + at(10, inject('(boat 2 1)'));
    expect(probes(text + at(20, inject('(berth 1 1)'), inject('(berth 3 1)')))).toEqual([
      '20 inner 2 0s:10ms:0us 0s:20ms:0us 5',
    ]);
  });
});

test.each([
  ['(red [1 5 2 6] [(ptn x: [(> x 3)]) [x x]] [(ptn y: []) [(- 0 y)]])', '[5 5 6 6 -1 -2]'],
  ['(red [1 2] [] [(ptn y: []) [y]])', '[1 2]'],
  ['(red [(boat 1 1) 2] [(|ptn (boat ::) []) ["other"]] [])', '["other"]'],
  ['(red [1 2] [(ptn x: [(> x 3)]) [x]] [])', undefined],
  ['(red [1 0] [(ptn x: []) [(/ 1 x)]] [])', undefined],
  ['(fvw self root)', '[0 0s:0ms:0us 0 forever root nil]'],
  ['(fvw self harbour)', undefined],
  ['self.vws', '[[0 0s:0ms:0us 0 forever root nil]]'],
  ['primary.mks', '[grp_pair]'],
  ['(= primary.act_thr 0.4)', 'true'],
  ['(\\ (+ 1 2))', '(add 1 2)'],
  ['(- (vec2 forever 1) (vec2 forever 1))', undefined],
])('%s gives %s', (code, expected) => {
  expect(valueOf(code)).toBe(expected);
});

test('psln_thr changes at once', () => {
  expect(probes(at(10, '(mod [self.psln_thr -0.25])') + at(11, say('is', 'self.psln_thr')))).toEqual(['11 is 0.75']);
});

test('a probe prints only below the probe level, and only if it is a print', () => {
  expect(probes(at(10, '(prb [2 "print" "high" []]) (prb [0 "beep" "other" []]) (prb [0 "print" "low" []])'))).toEqual([
    '10 low',
  ]);
});

test('a command that does nothing does not fail, and leaves its reason in the trace', () => {
  const { probes, of } = runText(HARBOUR + at(10, '(swp [true])', say('after')));
  expect(probes).toEqual(['10 after']);
  expect(of('program-failed')).toMatchObject([{ reason: '_swp does nothing' }]);
});
