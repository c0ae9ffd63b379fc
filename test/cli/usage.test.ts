import { expect, test } from 'vitest';
import packageJson from '../../package.json' with { type: 'json' };
import { command } from './harness.ts';
import { scratch, workIn } from './scratch.ts';

test.for([
  { args: [], says: 'Usage: masterplan' },
  { args: ['rnu'], says: 'Did you mean run?' },
  { args: ['run'], says: "missing required argument 'target'" },
  { args: ['run', 'nowhere.replicode'], says: 'error: Cannot read nowhere.replicode: no such file or directory.' },
  { args: ['run', '.'], says: 'has no masterplan.json' },
  { args: ['run', 'a.replicode', '--classes', '.'], says: 'it is a folder' },
  { args: ['run', 'a.replicode', '--for', '3'], says: 'ms, s, min or h' },
  { args: ['run', 'a.replicode', '--for', '0.5ms'], says: 'whole number of milliseconds' },
  { args: ['run', 'a.replicode', '--seed', 'x'], says: 'seed must be a whole number' },
  { args: ['run', 'a.replicode', '--set', 'debug'], says: 'key=value' },
  { args: ['run', 'a.replicode', '--set', 'runtime=3'], says: 'no setting named "runtime"' },
  { args: ['run', 'a.replicode', '--set', 'base_period=0'], says: '1 or more, not "0"' },
  { args: ['run', 'bad.json'], says: 'bad.json:1:3: error: seed must be a path, not 3.' },
  { args: ['serve', 'nowhere'], says: 'There is no folder nowhere.' },
  { args: ['serve', '--port', '70000'], says: 'up to 65535' },
])('$args is wrong usage', async ({ args, says }) => {
  workIn(scratch({ 'a.replicode': '', 'bad.json': '{ "seed": 3 }' })());
  expect(await command(...args)).toEqual({ exitCode: 2, stdout: '', stderr: expect.stringContaining(says) });
});

test('help and the version are results, not errors', async () => {
  expect(await command('run', '--help')).toEqual({ exitCode: 0, stdout: expect.stringContaining('--for'), stderr: '' });
  expect(await command('--version')).toEqual({ exitCode: 0, stdout: `${packageJson.version}\n`, stderr: '' });
});
