import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { at, HARBOUR, say } from '../../engine/executive/test-support.ts';
import { LAMP, live } from '../../engine/run/control/test-support.ts';
import { runText } from '../../engine/run/test-support.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../engine/settings/settings.ts';
import { Pacer } from './pacer.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => void vi.useRealTimers());

/** Runs to the end on a faked wall clock, on which the machine stalls once, at 300 ms of the agent's time. */
function paced(clock: Settings['clock'], speed: number | null, stallMs = 0) {
  const steering = live();
  const pacer = new Pacer(steering.run, { ...DEFAULT_SETTINGS, clock });
  const startMs = performance.now();
  pacer.start(speed);
  while (pacer.slice() === 'running')
    vi.advanceTimersByTime(pacer.waitMs + (steering.run.nowUs === 300_000 ? stallMs : 0));
  return { ...steering, wallMs: performance.now() - startMs };
}

test.each([
  ['instant', null, 0],
  ['instant', 0.5, 2000],
  ['real', null, 1000],
  ['real', 10, 100],
] as const)('a second on the %s clock at speed %s takes %d ms, and logs nothing', (clock, speed, wallMs) => {
  expect(paced(clock, speed)).toMatchObject({ wallMs, inputs: [], events: runText(LAMP).events });
});

test('a stall makes nothing late on the instant clock', () => {
  expect(paced('instant', 1, 130).events).toEqual(runText(LAMP).events);
});

test('the real clock starts only after the first instant, however long that takes', () => {
  const { run, inputs } = live(HARBOUR + at(0, say('up')));
  run.advance(0);
  const pacer = new Pacer(run, { ...DEFAULT_SETTINGS, clock: 'real' });
  pacer.start(null);
  vi.advanceTimersByTime(500);
  pacer.slice();
  expect({ nowUs: run.nowUs, inputs }).toEqual({ nowUs: 0, inputs: [] });
});

test('on the real clock a stall does make things late, and one reading is enough to replay that', () => {
  const { probes, inputs, events } = paced('real', null, 130);
  expect(probes().slice(2, 4)).toEqual(['300 saw 0', '530 saw 0']);
  expect(inputs).toMatchObject([{ atUs: 530_000, change: { kind: 'clock' } }]);
  expect(runText(LAMP, {}, 3, { inputs }).events).toEqual(events);
});
