import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { command, ticking, TOO_LARGE } from './harness.ts';
import { scratch, workIn } from './scratch.ts';

const EXAMPLES = path.join(import.meta.dirname, '../../resources/examples');
const ticks = (...expectations: string[]) =>
  expectations.map((each) => `; expect ${each}\n`).join('') + ticking('300ms');

/** The forty rounds of `design` are too long, so its own test plays a slice. */
const WHOLE = readdirSync(EXAMPLES).filter((name) => name !== 'design');

test.for(WHOLE)('the example %s meets its expectations', async (name) => {
  const { exitCode, stdout, stderr } = await command('test', path.join(EXAMPLES, name));
  expect({ exitCode, stderr }, stdout).toEqual({ exitCode: 0, stderr: '' });
});

test('concepts goes into a room to look at it again, even if its doorway is near', async () => {
  const { exitCode, stdout } = await command('test', path.join(EXAMPLES, 'concepts'), '--seed', '5025');
  expect(exitCode, stdout).toBe(0);
});

test('a new project meets its expectations', async () => {
  const at = scratch();
  await command('new', at('mine'));
  expect(await command('test', at('mine'))).toMatchObject({ exitCode: 0, stderr: '' });
});

test('a ferry that knows of no reef fails its expectations', async () => {
  const at = scratch();
  cpSync(path.join(EXAMPLES, 'ferry'), at(), { recursive: true });
  const seed = at('ferry.replicode');
  writeFileSync(seed, readFileSync(seed, 'utf8').replace(/^\(fact reef .*$/m, ''));
  const { exitCode, stdout } = await command('test', at());
  expect(exitCode).toBe(1);
  expect(stdout).toContain('error: It happened: (cmd sail [ferry inlet]) at 260ms.');
});

test('prints each verdict, a failure with its place, and no probes', async () => {
  workIn(scratch({ 'a.replicode': ticks('probe "tick" 3 times', 'probe "tick" by 200ms') })());
  expect(await command('test', 'a.replicode')).toEqual({
    exitCode: 1,
    stderr: '',
    stdout: `pass  probe "tick" 3 times  (first at 300ms)
FAIL  probe "tick" by 200ms
      a.replicode:2:10: error: Too late: probe "tick" at 300ms.
a.replicode: 1 passed, 1 failed
`,
  });
});

test('takes the options of run', async () => {
  const at = scratch({ 'a.replicode': ticking('300ms'), 'b.replicode': '; expect probe "tick" 6 times' });
  const args = ['test', at('a.replicode'), '--load', at('b.replicode'), '--for', '2s'];
  expect((await command(...args, '--dump', at('dump.txt'))).exitCode).toBe(0);
  expect(existsSync(at('dump.txt'))).toBe(true);
  expect((await command(...args, '--set', 'probe_level=0')).stdout).toContain('No probe was printed.');
  expect((await command(...args, at('b.replicode'), '--dump', at('dump.txt'))).exitCode).toBe(2);
});

test('a run that ends with an error fails, though all that was expected came about', async () => {
  const at = scratch({ 'a.replicode': `; expect never drive failed\n${TOO_LARGE}` });
  const { exitCode, stdout, stderr } = await command('test', at('a.replicode'));
  expect(exitCode).toBe(1);
  expect(stdout).toContain('1 passed, 0 failed, but the run ended with an error');
  expect(stderr).toContain(': error: ');
});

test('every target gets its turn and its entry in the JSON, and the gravest exit code counts', async () => {
  const files = {
    'none.replicode': ticks(),
    'slip.replicode': ticks('prob "tick"'),
    'broken.replicode': '(ent',
    'good.replicode': ticks('probe "tick"'),
  };
  workIn(scratch(files)());
  const { exitCode, stdout, stderr } = await command('test', '--json', 'gone.replicode', ...Object.keys(files));
  expect(exitCode).toBe(2);
  expect(stderr).toContain('none.replicode:1:1: error: This Masterplan has no expectations.');
  expect(JSON.parse(stdout)).toMatchObject([
    { target: 'gone.replicode', passed: false },
    { passed: false, errors: [{ code: 'no-expectations' }] },
    { passed: false, errors: [{ code: 'bad-expectation', file: 'slip.replicode', line: 1, column: 10 }] },
    { passed: false, errors: [{ code: 'unclosed-bracket' }] },
    { passed: true, expectations: [{ file: 'good.replicode', line: 1, text: 'probe "tick"', passed: true }] },
  ]);
  expect((await command('test', 'none.replicode')).exitCode).toBe(1);
});
