import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { masterplan } from '../../src/cli/masterplan.ts';
import { Capture, command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

const xml = (dump: string, trace = 'trace.txt'): string => `<AERAConfiguration><Load source_file_name="seed.replicode"/>
  <Debug trace_levels="FFFF" runtime_output_file_path="${trace}">
  <Objects get_objects="yes" decompile_objects="yes" decompile_to_file="yes" decompilation_file_path="${dump}"/></Debug>
  <Run run_time="100"/></AERAConfiguration>`;

function project(settings: string, folder = 'theirs', more: Record<string, string> = {}) {
  const files = { [`${folder}/settings.xml`]: settings, [`${folder}/seed.replicode`]: '', [`${folder}/.git/HEAD`]: '' };
  const at = scratch({ ...files, 'output/mine.txt': 'mine', ...more });
  return { at, target: at(`${folder}/settings.xml`), outside: () => readdirSync(at('output')) };
}

describe('a file that only the project names', () => {
  test.each([
    [xml('../output/new.txt'), 'output/new.txt (outside'],
    [xml('dump.txt', '..\\output\\new.txt'), 'output/new.txt (outside'],
    [xml('door/new.txt'), 'output/new.txt (outside'],
    [xml('link.txt'), 'output/mine.txt (outside'],
    [xml('dump.txt', 'dangling.txt'), 'output/new.txt (through the link'],
    [xml('.git/config'), '.git/config (a hidden file)'],
  ])('is not written outside it without a yes (%#)', async (settings, words) => {
    const { at, target, outside } = project(settings);
    symlinkSync('../output', at('theirs/door'));
    symlinkSync('../output/mine.txt', at('theirs/link.txt'));
    symlinkSync('../output/new.txt', at('theirs/dangling.txt'));
    const before = readdirSync(at('theirs'));
    for (const name of ['run', 'promote']) {
      const { exitCode, stderr } = await command(name, target);
      expect([exitCode, stderr]).toEqual([2, expect.stringContaining(words)]);
      expect(stderr).toContain('add --allow-writes.');
    }
    expect([outside(), readdirSync(at('theirs'))]).toEqual([['mine.txt'], before]);
  });

  test('is written with the option, and one that the user typed needs none', async () => {
    const { at, target, outside } = project(xml('../output/new.txt'));
    expect(await command('run', target, '--dump', at('output/typed.txt'))).toMatchObject({ exitCode: 0 });
    expect(await command('run', target, '--allow-writes')).toMatchObject({ exitCode: 0 });
    expect(outside()).toEqual(['mine.txt', 'new.txt', 'typed.txt']);
  });

  test.each([
    ['y\n', true, true],
    ['\n', true, false],
    ['', true, false],
    ['y\n', false, false],
  ])('with the answer %j, from a terminal: %s, is written: %s', async (answer, isTTY, isWritten) => {
    const { at, target } = project(xml('../output/new.txt'));
    const [stdin, stderr] = [
      Object.assign(Readable.from([answer]), { isTTY }),
      Object.assign(new Capture(), { isTTY }),
    ];
    await masterplan(['run', target], { stdin, stdout: new Capture(), stderr });
    expect([stderr.text.includes('Allow it? [y/N]'), existsSync(at('output/new.txt'))]).toEqual([isTTY, isWritten]);
  });

  test("needs no yes beside the settings, or anywhere in OpenAERA's checkout", async () => {
    expect(await command('run', project(xml('dump.txt')).target)).toMatchObject({ exitCode: 0 });
    expect(await command('run', project(xml('../output/new.txt'), 'AERA').target)).toMatchObject({ exitCode: 2 });
    const { target, outside } = project(xml('../output/new.txt'), 'AERA', { 'AERA.sln': '' });
    expect(await command('run', target)).toMatchObject({ exitCode: 0 });
    expect(outside()).toContain('new.txt');
  });

  test('is left alone by the commands that only look', async () => {
    const { at, target, outside } = project(xml('../output/new.txt'));
    for (const args of [['lint'], ['graph'], ['profile'], ['explain', '--why-not', 'self']])
      expect((await command(...args, target)).stderr).not.toContain('asks to');
    expect([outside(), existsSync(at('theirs/trace.txt'))]).toEqual([['mine.txt'], false]);
  });
});

describe('a socket', () => {
  /** Should a guard fail, it listens for 1 ms on a free port of loopback. */
  function listening(settings: object = { io_device: 'tcp_io_device' }): string {
    const manifest = { seed: 'a.replicode', settings: { client_configurations: '0', tcp_timeout: 1, ...settings } };
    return scratch({ 'masterplan.json': JSON.stringify(manifest), 'a.replicode': '; expect probe "never"' })();
  }

  test.each(['run', 'test', 'promote', 'profile', 'explain --why-not self', 'run --set io_device=tcp_io_device'])(
    'that only the project names is not opened by %s',
    async (args) => {
      const { exitCode, stderr } = await command(...args.split(' '), listening());
      expect([exitCode, stderr]).toEqual([
        2,
        expect.stringMatching(/^error: .* asks to listen on 127\.0\.0\.1:0\..*--allow-connections\.\n$/),
      ]);
    },
  );

  test.each(['--allow-connections', '--set client_configurations=0'])('is opened with %s', async (args) => {
    expect((await command('run', listening(), ...args.split(' '))).stderr).toContain('Listening on 127.0.0.1');
  });
});
