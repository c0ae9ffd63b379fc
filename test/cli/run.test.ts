import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { settingsXml } from '../../bench/settings-xml.ts';
import { masterplan } from '../../src/cli/masterplan.ts';
import { Capture, command, eventsOf, ticking } from './harness.ts';
import { scratch, workIn } from './scratch.ts';

const BROKEN = 'kiln:(ent 1) |[]\n(mk.val klin color 1 1) |[]\n';
const MODEL = `echo:(mdl [] [(fact (mk.val X: color V: :) T0: T1: : :) (fact (mk.val X: role V: :) T0: T1: : :)] |[] |[]
  [stdin] 1 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]
`;

describe('probes', () => {
  test('go to standard output with their time, and their objects on indented lines', async () => {
    const at = scratch({ 'a.replicode': ticking('400ms', '7 self') });
    expect(await command('run', at('a.replicode'))).toEqual({
      exitCode: 0,
      stdout: '0s:400ms:0us: tick\n   7\n   self\n0s:800ms:0us: tick\n   7\n   self\n',
      stderr: '',
    });
  });

  test.for([
    { args: [], ticks: 1 },
    { args: ['--for', '1.1s'], ticks: 2 },
    { args: ['--set', 'run_time=1300'], ticks: 3 },
    { args: ['--for', '900ms', '--set', 'run_time=1300'], ticks: 2 },
    { args: ['--set', 'probe_level=1', '--set', 'run_time=1300'], ticks: 0 },
  ])('options $args come before masterplan.json', async ({ args, ticks }) => {
    const manifest = JSON.stringify({ seed: 'a.replicode', settings: { run_time: 500 } });
    const at = scratch({ 'a.replicode': ticking('400ms'), 'masterplan.json': manifest });
    const { exitCode, stdout } = await command('run', at(), ...args);
    expect({ exitCode, ticks: stdout.split('tick').length - 1 }).toEqual({ exitCode: 0, ticks });
  });

  test('--seed fixes the random numbers', async () => {
    const at = scratch({ 'a.replicode': ticking('100ms', '(rnd 100)') });
    const draws = async (seed: string) => (await command('run', at('a.replicode'), '--seed', seed)).stdout;
    expect(await draws('5')).toBe(await draws('5'));
    expect(await draws('5')).not.toBe(await draws('6'));
  });

  test('--json prints events and nothing else', async () => {
    const at = scratch({ 'a.replicode': ticking('600ms') });
    const events = eventsOf((await command('run', at('a.replicode'), '--json')).stdout);
    expect(events.filter(({ kind }) => kind === 'probe')).toMatchObject([{ atUs: 600_000, text: 'tick' }]);
  });
});

describe('a Masterplan with errors', () => {
  test('does not start, and is named as the user named it', async () => {
    const at = scratch({ 'plans/a.replicode': BROKEN + ticking('100ms') });
    workIn(at());
    expect(await command('run', 'plans/a.replicode', '--dump', 'dump.txt')).toEqual({
      exitCode: 1,
      stdout: '',
      stderr: expect.stringMatching(/^plans.a\.replicode:2:9: error: .*klin/),
    });
    expect(existsSync(at('dump.txt'))).toBe(false);
  });

  test('may only lack its classes, which --classes supplies', async () => {
    const at = scratch({
      'a.replicode': ticking('PERIOD'),
      'lib/c.replicode': '!load std.replicode\n!def PERIOD 700ms',
    });
    expect((await command('run', at('a.replicode'))).exitCode).toBe(1);
    const { stdout } = await command('run', at('a.replicode'), '--classes', at('lib/c.replicode'));
    expect(stdout).toBe('0s:700ms:0us: tick\n');
  });
});

describe('dumps', () => {
  function withSettings(edit = (xml: string) => xml) {
    const xml = settingsXml({ classes: '', seed: 'a.replicode', runTimeMs: 300, dump: true });
    return scratch({ 'a.replicode': `kiln:(ent 1) |[]\n${MODEL}`, 'settings.xml': edit(xml) });
  }
  const withModels = (xml: string) => xml.replace(/(get|decompile)_models="no"/g, '$1_models="yes"');

  test('settings.xml sends the objects to a file beside it, and the models to standard output', async () => {
    const at = withSettings(withModels);
    const { stdout } = await command('run', at('settings.xml'));
    expect(readFileSync(at('decompiled_objects.txt'), 'utf8')).toMatch(/^> DECOMPILATION.*kiln:\(ent.*> \d+ objects/s);
    expect(stdout).toContain('echo:(mdl');
    expect(stdout).not.toContain('kiln:');
  });

  test('--dump and --models replace what settings.xml asks for', async () => {
    const at = withSettings(withModels);
    const { stdout } = await command('run', at('settings.xml'), '--dump', at('all.txt'), '--models', at('models.txt'));
    expect([stdout, existsSync(at('decompiled_objects.txt'))]).toEqual(['', false]);
    expect(readFileSync(at('all.txt'), 'utf8')).toContain('kiln:(ent');
    expect(readFileSync(at('models.txt'), 'utf8')).toMatch(/^; States and models exported/);
  });

  test("ignore_named_models leaves the sources' own models out of the export", async () => {
    const at = withSettings((xml) => withModels(xml).replace('ignore_named_models="no"', 'ignore_named_models="yes"'));
    const { stdout } = await command('run', at('settings.xml'));
    expect(stdout).toMatch(/^; States and models exported/);
    expect(stdout).not.toContain('echo:');
  });

  test('none is printed among JSON lines', async () => {
    const { stdout, stderr } = await command('run', withSettings(withModels)('settings.xml'), '--json');
    expect(stdout).not.toContain('echo:(mdl');
    expect(stderr).toContain('--models');
  });

  test.for(['a.replicode', 'settings.xml', 'no/such/folder.txt'])(
    'one to %s is refused before the run',
    async (name) => {
      const at = withSettings();
      const { exitCode, stderr } = await command('run', at('settings.xml'), '--dump', at(name));
      expect({ exitCode, stderr }).toEqual({
        exitCode: 2,
        stderr: expect.stringContaining(`Cannot write ${at(name)}`),
      });
      expect(readFileSync(at('a.replicode'), 'utf8')).toContain(MODEL);
    },
  );
});

test.for([
  [true, '', true],
  [false, '', false],
  [true, ticking('100ms'), false],
] as const)('only a terminal is told that a run printed nothing (%#)', async ([isTTY, seed, isTold]) => {
  const file = scratch({ 'seed.replicode': seed })('seed.replicode');
  const stderr = Object.assign(new Capture(), { isTTY });
  await masterplan(['run', file, '--for', '300ms'], { stdout: new Capture(), stderr });
  expect(stderr.text.includes('The run has ended')).toBe(isTold);
});
