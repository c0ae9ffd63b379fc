import { beforeEach, expect, test } from 'vitest';
import { command } from './harness.ts';
import { scratch, workIn } from './scratch.ts';

beforeEach(() => {
  const at = scratch({
    'clean.replicode': 'kiln:(ent 1) |[]\n',
    'twice.replicode': 'kiln:(ent 1) |[]\nkiln:(ent 1) |[]\n',
    'uses-twice.replicode': '!load twice.replicode\n',
    'warned.replicode': '!load warned.replicode\n',
  });
  workIn(at());
});

test('a clean Masterplan gives no text, or an empty array', async () => {
  expect(await command('lint', 'clean.replicode')).toEqual({ exitCode: 0, stdout: '', stderr: '' });
  expect((await command('lint', 'clean.replicode', '--json')).stdout).toBe('[]\n');
});

test('warnings alone leave the exit code at 0', async () => {
  const { exitCode, stdout } = await command('lint', 'warned.replicode');
  expect({ exitCode, stdout }).toEqual({
    exitCode: 0,
    stdout: expect.stringMatching(/^warned.replicode:1:\d+: warning: /),
  });
});

test('--json gives each error once, with its related places', async () => {
  const { exitCode, stdout } = await command('lint', 'twice.replicode', 'uses-twice.replicode', '--json');
  expect(exitCode).toBe(1);
  const file = 'twice.replicode';
  expect(JSON.parse(stdout)).toMatchObject([
    { file, line: 2, column: 1, severity: 'error', code: expect.any(String), related: [{ file, line: 1 }] },
  ]);
});

test('an unreadable target does not hide the errors of the others', async () => {
  expect(await command('lint', 'nowhere.replicode', 'twice.replicode')).toEqual({
    exitCode: 2,
    stdout: expect.stringMatching(/^twice.replicode:2:1: error: /),
    stderr: expect.stringContaining('nowhere.replicode'),
  });
});

test('a file that a seed loads is checked as a part of that seed', async () => {
  const at = scratch({
    'seed.replicode': 'kiln:(ent 1) |[]\nheat:(ont 1) |[]\n!load part.replicode\n',
    'part.replicode': '(mk.val kiln heat 600 1) |[]\n',
  });
  expect(await command('lint', at('part.replicode'))).toEqual({ exitCode: 0, stdout: '', stderr: '' });
});

test('a seed that compiles alone is not blamed for a file that loads it', async () => {
  const at = scratch({ 'seed.replicode': 'kiln:(ent 1) |[]\n', 'broken.replicode': '!load seed.replicode\n(oops)\n' });
  expect(await command('lint', at('seed.replicode'))).toEqual({ exitCode: 0, stdout: '', stderr: '' });
});

test('a misspelt expectation is a warning', async () => {
  const at = scratch({ 'seed.replicode': 'kiln:(ent 1) |[]\n; expect never (mk.val kilm : :)\n' });
  const { exitCode, stdout } = await command('lint', at('seed.replicode'), '--json');
  expect([exitCode, JSON.parse(stdout)]).toMatchObject([
    0,
    [{ code: 'bad-expectation', severity: 'warning', line: 2 }],
  ]);
});
