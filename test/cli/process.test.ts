/** What only a real process shows: signals, pipes and the bundle itself. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { PAGES_FOLDER } from '../../src/host/installation.ts';
import { builtCommand } from './built-command.ts';
import { ticking } from './harness.ts';
import { scratch } from './scratch.ts';

const COMMAND = builtCommand();

function start(...args: string[]) {
  const child = spawn(process.execPath, [COMMAND, ...args]);
  onTestFinished(() => void child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  const firstOutput = once(child.stdout, 'data').then(([chunk]) => String(chunk));
  const ended = once(child, 'close').then(([exitCode]) => ({ exitCode, stderr }));
  return { child, firstOutput, ended };
}

test('Ctrl-C ends a long run, says where, and still writes the dump', async () => {
  const at = scratch({ 'a.replicode': ticking('100ms') });
  const { child, firstOutput, ended } = start('run', at('a.replicode'), '--for', '9999h', '--dump', at('dump.txt'));
  await firstOutput;
  child.kill('SIGINT');
  expect(await ended).toEqual({ exitCode: 130, stderr: expect.stringMatching(/^Interrupted at \d+s:\S+\.\n$/) });
  expect(readFileSync(at('dump.txt'), 'utf8')).toMatch(/> \d+ objects/);
});

test('a runaway in a small heap ends with an error that names the program', () => {
  const args = ['--max-old-space-size=96', COMMAND, 'run', 'test/bad-input/cases/triggers-itself-twice.replicode'];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: .*memory limit of \d+ MB.*"again".*\n$/),
  });
});

test('a Masterplan that a small heap cannot hold is refused', () => {
  const seed = scratch({ a: '(ent 1) [[SYNC_ONCE now 0 forever root nil]]\n'.repeat(100_000) })('a');
  expect(
    spawnSync(process.execPath, ['--max-old-space-size=32', COMMAND, 'run', seed], { encoding: 'utf8' }),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: The Masterplan does not fit in the memory limit of 32 MB/),
  });
});

test('a closed pipe ends a long run in silence', async () => {
  const { child, firstOutput, ended } = start('run', scratch({ a: ticking('100ms') })('a'), '--for', '9999h');
  await firstOutput;
  child.stdout.destroy();
  expect(await ended).toEqual({ exitCode: 0, stderr: '' });
});

test('serve prints its address, keeps its port from a second one, and ends on Ctrl-C', async ({ skip }) => {
  skip(!existsSync(PAGES_FOLDER), 'the window is not built: run "npm run build" first');
  const folder = scratch()();
  const { child, firstOutput, ended } = start('serve', folder);
  const { hostname, port } = new URL(await firstOutput);
  expect(hostname).toBe('127.0.0.1');
  const second = await start('serve', folder, '--port', port).ended;
  expect(second).toEqual({ exitCode: 2, stderr: expect.stringContaining('it is in use') });
  child.kill('SIGINT');
  expect(await ended).toEqual({ exitCode: 0, stderr: '' });
});
