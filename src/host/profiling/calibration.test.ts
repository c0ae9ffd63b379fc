import { expect, test } from 'vitest';
import { compile } from '../../engine/language/compile.ts';
import { DEFAULT_SETTINGS } from '../../engine/settings/settings.ts';
import { calibrate } from './calibration.ts';

const { program } = compile({
  seed: 'a',
  loader: { resolve: (_from, written) => written, read: () => 'a:(ent 1) |[]' },
});

/** On a clock that moves by `stepMs` whenever it is read. */
function capacityAt(stepMs: number) {
  let nowMs = 0;
  return calibrate(program!, DEFAULT_SETTINGS, 120 * stepMs, () => (nowMs += stepMs))?.capacity ?? 0;
}

test('a machine that is ten times as fast has ten times the capacity', () => {
  expect(capacityAt(10)).toBeGreaterThan(0);
  expect(capacityAt(1)).toBe(10 * capacityAt(10));
});

test('the capacity is the speed of the first run, however fast its repetitions become', () => {
  let [nowMs, readings] = [0, 0];
  const warming = calibrate(program!, DEFAULT_SETTINGS, 1200, () => (nowMs += readings++ < 20 ? 10 : 1));
  expect(warming).toMatchObject({ capacity: capacityAt(10), warm: capacityAt(1) });
});
