import path from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

const PLAYGROUND = path.join(import.meta.dirname, 'playground');

test('the playground passes its expectations, and lint finds nothing', async () => {
  expect((await command('test', PLAYGROUND, '--seed', '7')).stdout).toContain('3 passed, 0 failed');
  expect(await command('lint', PLAYGROUND)).toEqual({ exitCode: 0, stdout: '', stderr: '' });
});

test('a recording of it replays exactly', async () => {
  const recording = scratch()('playground.mprun');
  await command('run', PLAYGROUND, '--set', 'run_time=2500', '--record', recording);
  const { stdout, stderr } = await command('replay', recording);
  expect(stdout + stderr).toContain('The replay is exact');
});
