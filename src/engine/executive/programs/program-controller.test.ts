import { describe, expect, test } from 'vitest';
import { runText } from '../../run/test-support.ts';
import { at, HARBOUR, inject, program, say, type ProgramParts } from '../test-support.ts';

const run = (text: string, run_time = 450) => runText(HARBOUR + text, { run_time });
const bell = (mode: string, parts: Partial<ProgramParts> = {}) =>
  program('bell', { prods: say('bell'), mode: `${mode} STATIC SILENT`, ...parts });
const setActivation = (timeMs: number, act: number) => at(timeMs, inject('i_bell', { sln: 0, more: String(act) }));
const BOAT = '(ptn (boat n: :) [])';

describe('timers', () => {
  test('guards are not evaluated', () => {
    expect(run(bell('RUN_ONCE 10ms', { guards: '(= 1 2)' })).probes).toEqual(['10 bell']);
  });

  test('the next is set even if the productions failed', () => {
    const prods = say('bell', '(/ 150ms (- now 0s:150ms:0us))');
    expect(run(bell('RUN_ALWAYS 150ms', { prods }), 330).probes).toEqual(['300 bell 1']);
  });

  test('one that is set fires though the view has ended, and is the last', () => {
    expect(run(bell('RUN_ALWAYS 70ms', { res: 1 })).probes).toEqual(['70 bell', '140 bell']);
  });

  test.each(['0us', 'MAX_TIME'])('RUN_ALWAYS with %s fires once, and warns', (tsc) => {
    const { probes, of } = run(bell(`RUN_ALWAYS ${tsc}`));
    expect(probes).toEqual(['0 bell']);
    expect(of('problem')).toMatchObject([{ code: 'timer-without-length' }]);
  });

  test('one that is due while the program sleeps is dropped', () => {
    expect(run(bell('RUN_ALWAYS 70ms') + setActivation(10, 0)).probes).toEqual(['70 bell']);
  });

  test('waking replaces the timer', () => {
    const text = bell('RUN_ALWAYS 220ms') + setActivation(10, 0) + setActivation(110, 1);
    expect(run(text).probes).toEqual(['420 bell']);
  });
});

describe('anti-programs', () => {
  const watchdog = (mode: string) => bell(mode, { kind: '|pgm', inputs: BOAT, guards: '(= n 1)' });

  test('a match puts the timer off, unless the guards reject it', () => {
    const text = watchdog('RUN_ONCE 120ms') + at(50, inject('(boat 1 1)')) + at(60, inject('(boat 2 1)'));
    expect(run(text).probes).toEqual(['170 bell']);
  });

  test('RUN_ALWAYS fires after every time scope without a match', () => {
    expect(run(watchdog('RUN_ALWAYS 120ms') + at(150, inject('(boat 1 1)'))).probes).toEqual([
      '120 bell',
      '270 bell',
      '390 bell',
    ]);
  });
});

describe('programs with inputs', () => {
  const boats = at(10, inject('(boat 0 1)'), inject('(boat 2 1)'), inject('(boat 4 1)'));

  test('RUN_ONCE ignores inputs that were already queued', () => {
    expect(run(bell('RUN_ONCE 0us', { inputs: BOAT }) + boats).probes).toEqual(['10 bell']);
  });

  test('a false guard in a pattern rejects', () => {
    const parts = { inputs: '(ptn (boat n: :) [(> n 2)])', prods: say('got', 'n') };
    expect(run(program('p', parts) + boats).probes).toEqual(['10 got 4']);
  });

  test('if one production fails none is carried out, and RUN_ONCE keeps its run', () => {
    const { probes, of } = run(
      bell('RUN_ONCE 0us', { inputs: BOAT, prods: say('n', 'n') + say('share', '(/ 1 n)') }) + boats,
    );
    expect(probes).toEqual(['10 n 2', '10 share 0.5']);
    expect(of('program-failed')).toMatchObject([{ reason: '(div 1 0) divides by zero' }]);
  });

  test('partial matches outlast sleep, but inputs that come during it are missed', () => {
    const joiner = bell('RUN_ALWAYS 0us', { inputs: `${BOAT} (ptn (berth m: :) [])`, prods: say('got', 'n m') });
    const arrivals = at(5, inject('(boat 1 1)')) + at(150, inject('(berth 1 1)')) + at(250, inject('(berth 2 1)'));
    expect(run(joiner + setActivation(10, 0) + setActivation(110, 1) + arrivals).probes).toEqual(['250 got 1 2']);
  });

  test.each([
    ['[1 ::]', ['[1]', '[1 2 3]']],
    ['[: :]', []],
    ['(ont :)', ['self']],
    ['run', ['run']],
    ['1', ['1']],
  ])('the skeleton %s', (skeleton, expected) => {
    const loads = ['[]', '[1]', '[1 2 3]', 'self', 'run', '1', '1.0000001'];
    const matcher = program('p', { inputs: `(ptn c:(crate ${skeleton} :) [])`, prods: say('got', 'c.load') });
    const { probes } = run(matcher + at(10, ...loads.map((load) => inject(`(crate ${load} 1)`))));
    expect(probes).toEqual(expected.map((load) => `10 got ${load}`));
  });

  test('NOTIFY sends a mk.rdx, unless the productions only adjust and print', () => {
    const marking = (label: string, prods: string) =>
      program(label, { inputs: BOAT, prods, mode: 'RUN_ONCE 0us STATIC NOTIFY' });
    const listener = program('listener', {
      inputs: '(ptn (mk.rdx by: from: [(icmd _inj :)] :) [])',
      prods: say('rdx', 'by from'),
    });
    const text =
      marking('quiet', '(mod [this.vw.sln 0])') + marking('loud', inject('(berth 1 1)') + '(inj [(berth 2 1) []])');
    const { probes, of } = run(text + listener + boats);
    expect(probes).toEqual(['10 rdx i_loud [(boat 0 1)]']);
    expect(of('injected').filter(({ text }) => text.startsWith('(mk.rdx'))).toHaveLength(1);
  });
});
