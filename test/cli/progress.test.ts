import { expect, onTestFinished, test, vi } from 'vitest';
import { driveRun } from '../../src/cli/drive-run.ts';
import { Output } from '../../src/cli/output.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import type { PacedRun } from '../../src/host/runs/pacer.ts';
import { Capture } from './harness.ts';

/** The standard error of a run of four slices, each of which takes `sliceMs` on a faked clock. */
async function shown(isTTY: boolean, sliceMs: number) {
  vi.useFakeTimers({ toFake: ['Date', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const run: PacedRun & { nowUs: number } = {
    nowUs: 0,
    nextUs: 0,
    waitsFor: undefined,
    readClock: vi.fn(),
    advance(jobs) {
      if (jobs === 0) return 'running';
      vi.advanceTimersByTime(sliceMs);
      run.nowUs += 1_000_000;
      return run.nowUs < 4_000_000 ? 'running' : 'finished';
    },
  };
  const stderr = Object.assign(new Capture(), { isTTY });
  await driveRun(run, { ...DEFAULT_SETTINGS, run_time: 4000 }, new Output({ stdout: new Capture(), stderr }));
  return stderr.text;
}

test('a long run shows its progress on a terminal, and erases it at the end', async () => {
  expect((await shown(true, 600)).split('\r\u001B[K')).toEqual([
    '',
    'Running: 2.0 s of 4 s (50%). Ctrl-C stops.',
    'Running: 3.0 s of 4 s (75%). Ctrl-C stops.',
    '',
  ]);
});

test('a short run shows none, and neither does a pipe', async () => {
  expect(await shown(true, 100)).toBe('');
  expect(await shown(false, 600)).toBe('');
});
