import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { sumBy } from 'es-toolkit';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { masterplan } from '../../src/cli/masterplan.ts';
import { PAGE_COLOURS } from '../../src/engine/run/comparison/page.ts';
import { EXAMPLES_FOLDER } from '../../src/host/installation.ts';
import { builtCommand } from './built-command.ts';
import { Capture, command, ticking, TOO_LARGE } from './harness.ts';
import { scratch, workIn } from './scratch.ts';

const CAFE = path.join(EXAMPLES_FOLDER, 'congestion');
const COMMAND = builtCommand();
const SWEEP = ['profile', 'a.replicode', '--sweep', 'run_time=100,200,300', '--sweep', 'debug=yes,no'];
/** Its second run takes for ever. */
const ENDLESS = ['profile', 'a.replicode', '--jobs', '1', '--sweep', 'run_time=100,99999999999,200'];

const read = (file: string) => readFileSync(file, 'utf8');

beforeEach(() => {
  const at = scratch({ 'a.replicode': ticking('10ms') });
  workIn(at());
  vi.stubEnv('MASTERPLAN_STATE_DIR', at('state'));
  return () => vi.unstubAllEnvs();
});

test('one run is broken down by model, program, group and drive, and each breakdown adds up', async () => {
  const { exitCode, stdout } = await command('profile', CAFE, '--for', '1s', '--csv', 'p.csv', '--html', 'p.html');
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/priority 1: \d+ of \d+ met[^]*By model[^]*tending[^]*By program[^]*By group[^]*stir_soup/);
  expect(read('p.html')).toMatch(/Flame chart[^]*soup_stirred[^]*<table>/);
  const { summary } = JSON.parse((await command('profile', CAFE, '--for', '1s', '--json')).stdout);
  const rows = read('p.csv').split('\r\n');
  for (const by of [/^(model|state|program|chore),/, /^group,/, /^drive,/]) {
    expect(sumBy(rows, (row) => (by.test(row) ? Number(row.split(',').at(-3)) : 0))).toBe(summary.work);
  }
});

test('a report has the colours of the window', () => {
  const theme = read(path.join(import.meta.dirname, '../../src/renderer/styles/theme.css'));
  for (const [name, pair] of Object.entries(PAGE_COLOURS))
    expect(theme).toContain(`--${name}: light-dark(${pair.join(', ')})`);
});

test.for([
  ['--sweep capcity=1,2', 'no setting named "capcity"'],
  ['--sweep capacity=1,fast', 'not "fast"'],
  ['--sweep capacity=1,', 'A value is missing'],
  ['--sweep capacity=1000,1e3', 'a value twice'],
  ['--sweep seed=1 --sweep seed=2', 'swept twice'],
  ['--sweep seed=1,2 --seeds 2', 'not both'],
  ['--sweep clock=instant,real', 'real clock'],
  ['--compare --sweep meta_controller=all,none', 'chooses meta_controller itself'],
  ['--compare --seeds 99999', 'the limit is 100000'],
  ['--compare --shard 0/2', 'count from 1'],
  ['--compare --shard 1/2 --csv a.csv', 'to masterplan merge'],
  ['--compare --dump d.txt', 'for a single run'],
  ['--shard 1/2', 'goes with --compare'],
  ['--csv a.replicode', 'already uses it'],
  ['--html nowhere/a.html', 'Cannot write nowhere/a.html'],
] as const)('%s is refused before any run', async ([options, fault]) => {
  const result = await command('profile', 'a.replicode', ...options.split(' '));
  expect(result).toEqual({ exitCode: 2, stdout: '', stderr: expect.stringContaining(fault) });
});

describe('many runs', () => {
  beforeEach(({ skip }) => skip(!existsSync(COMMAND), 'the run process is not built: run "npm run build" first'));

  test('a comparison finds what saves the soup, and gives the same with any number of jobs', async () => {
    const compare = ['profile', CAFE, '--compare', '--seeds', '2', '--for', '3500ms', '--clock', 'instant', '--json'];
    const { exitCode, stdout, stderr } = await command(...compare, '--jobs', '1');
    expect([exitCode, stderr]).toEqual([0, expect.stringContaining('budgeted clock, not the instant one')]);
    const [{ rows, best }] = JSON.parse(stdout).tables;
    const figuresOf = (name: string) => rows.find((row: { name: string }) => row.name === name).figures;
    expect(best.name).toMatch(/^(drives:2|controller)$/);
    expect(figuresOf(best.name).workSaved.min).toBeGreaterThan(0.1);
    expect(figuresOf(best.name)['drivesMet:1'].min).toBeGreaterThan(figuresOf('none')['drivesMet:1'].max);
    expect((await command(...compare, '--jobs', '3', '--fresh')).stdout).toBe(stdout);
  });

  test('kept runs are used again, but not a torn one, nor after a change of setting or source', async () => {
    const sweep = (...more: string[]) => command(...SWEEP, '--jobs', '1', '--results', 'r.jsonl', ...more);
    const { stdout } = await sweep();
    expect(stdout).toContain('run_time=300 debug=no');
    writeFileSync('r.jsonl', read('r.jsonl').slice(0, -20));
    expect(await sweep()).toEqual({ exitCode: 0, stdout, stderr: 'note: 5 of 6 runs taken from r.jsonl.\n' });
    expect((await sweep()).stderr).toContain('6 of 6');
    expect((await sweep('--set', 'learning=false')).stderr).toBe('');
    writeFileSync('a.replicode', ticking('20ms'));
    expect(await sweep()).toEqual({ exitCode: 0, stdout: expect.not.stringContaining(stdout), stderr: '' });
  });

  test('a run that ends with an error is reported with its place, and the others still count', async () => {
    writeFileSync('a.replicode', TOO_LARGE);
    const { exitCode, stdout, stderr } = await command(
      'profile',
      'a.replicode',
      '--sweep',
      'run_time=0,900',
      '--jobs',
      '1',
    );
    expect([exitCode, stderr]).toEqual([
      1,
      expect.stringMatching(/^error: run_time=900, seed 1: a\.replicode:\d+:\d+: /),
    ]);
    expect(stdout).toMatch(/run_time=900 \(0 of 1 runs\)[^]*Best: run_time=0\./);
  });

  test('a file of another kind is not taken for results', async () => {
    const { exitCode, stderr } = await command(...SWEEP, '--results', 'a.replicode');
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('does not hold results')]);
    expect(read('a.replicode')).toBe(ticking('10ms'));
  });

  test('Ctrl-C keeps what is done, and a runaway run is given up without losing the rest', async () => {
    const child = spawn(process.execPath, [COMMAND, ...ENDLESS, '--results', 'r.jsonl']);
    onTestFinished(() => void child.kill('SIGKILL'));
    await expect.poll(() => existsSync('r.jsonl') && read('r.jsonl'), { timeout: 20_000 }).toContain('"finished"');
    child.kill('SIGINT');
    const [[message], [exitCode]] = await Promise.all([once(child.stderr, 'data'), once(child, 'close')]);
    expect([exitCode, String(message)]).toEqual([130, expect.stringContaining('Interrupted after 1 of 3 runs.')]);

    // The time limit of the endless run is made to pass at once. That of the next is left alone.
    const timers = vi.spyOn(globalThis, 'setTimeout');
    onTestFinished(() => timers.mockRestore());
    const [stdout, stderr] = [new Capture(), Object.assign(new Capture(), { isTTY: true })];
    const resumed = masterplan([...ENDLESS, '--results', 'r.jsonl', '--timeout', '77s', '--json'], { stdout, stderr });
    const [giveUp] = await vi.waitUntil(() => timers.mock.calls.find(([, ms]) => ms === 77_000), { timeout: 20_000 });
    giveUp();
    expect(await resumed).toBe(1);
    expect(stderr.text).toMatch(
      /1 of 3 runs taken[^]*run_time=99999999999, seed 1: It was stopped after 77 s[^]*3 of 3/,
    );
    expect(JSON.parse(stdout.text).runs).toMatchObject(['finished', 'broke', 'finished'].map((status) => ({ status })));
  });

  test('shards that GNU parallel runs merge into the results of the whole', async ({ skip }) => {
    skip(which.sync('parallel', { nothrow: true }) === null, 'GNU parallel is not installed');
    const shard = [process.execPath, COMMAND, ...SWEEP, '--jobs', '1', '--shard', '{}/2'];
    const env = { ...process.env, PARALLEL_HOME: process.cwd() };
    execFileSync('parallel', ['--quote', ...shard, ':::', '1', '2'], { stdio: 'pipe', env });
    const merged = await command('merge', 'shard-2-of-2.jsonl', 'shard-1-of-2.jsonl', '--json', '--csv', 'merged.csv');
    expect(merged).toEqual(await command(...SWEEP, '--jobs', '1', '--json', '--csv', 'whole.csv'));
    expect(read('merged.csv')).toBe(read('whole.csv'));
  });

  test('a merge names the shards that are missing, repeated, foreign or unfinished', async () => {
    await command(...SWEEP, '--jobs', '1', '--shard', '1/3', '--results', 'one');
    await command(...SWEEP, '--jobs', '1', '--shard', '2/3', '--results', 'other', '--seed', '5');
    writeFileSync('torn', read('one').slice(0, -20));
    writeFileSync('old', read('one').replace(/"product":"[^"]*"/, '"product":"0.0.1"'));
    const { exitCode, stderr } = await command('merge', 'torn', 'one', 'other', 'old');
    expect([exitCode, ...stderr.trim().split('\n  ')]).toEqual([
      2,
      'error: The shards cannot be merged.',
      'torn lacks 1 run. Run shard 1/3 again.',
      'Shard 1/3 is given twice: torn, one.',
      'other does not belong with torn: its settings, sweeps or seeds differ.',
      'old does not belong with torn: another version of masterplan made it.',
      'Missing from the 3 shards: 2,3.',
    ]);
  });
});

describe('calibrate', () => {
  test('writes the capacity that it prints, and leaves the rest of masterplan.json as it was', async () => {
    const manifest = (more: string) =>
      `\uFEFF{\r\n\t"seed": "a.replicode", // café\r\n\t"settings": {\r\n\t\t"seed": 2${more}\r\n\t}\r\n}\r\n`;
    writeFileSync('masterplan.json', manifest(''));
    const { exitCode, stdout } = await command('calibrate', '.', '--time', '100ms', '--write');
    expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/^capacity=[1-9]\d*\n$/)]);
    expect(read('masterplan.json')).toBe(manifest(`,\r\n\t\t"capacity": ${/\d+/.exec(stdout)?.[0]}`));
  });

  test('writes nowhere else', async () => {
    for (const target of [['a.replicode'], []])
      expect((await command('calibrate', ...target, '--write')).stderr).toContain('--write needs a target that has');
  });
});
