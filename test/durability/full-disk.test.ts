import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { command } from '../cli/harness.ts';
import { scratch, workIn } from '../cli/scratch.ts';
import { openWindow } from '../workbench/window.ts';
import { HostProcess, limited } from './host-process.ts';

const PROJECT = join(import.meta.dirname, 'project-1');
const UNTIDY = `!load std.replicode\nkiln:(ent    1)   |[]\nheat:(ont 1) |[]\n(mk.val kiln heat 0) |[]\n${'; A line.\n'.repeat(200)}`;

/** Each with the file that it writes, and what that holds beforehand if the project lacks it. */
const WRITERS: [args: string, file: string, before?: string][] = [
  ['fmt own/kiln.replicode', 'own/kiln.replicode'],
  ['lint --fix own/kiln.replicode', 'own/kiln.replicode'],
  ['promote plain --all --into plain/agent.replicode', 'plain/agent.replicode'],
  ['run . --models learned.replicode', 'learned.replicode'],
  ['run . --dump dump.txt', 'dump.txt', 'earlier'],
  ['profile . --html report.html', 'report.html', 'earlier'],
  ['export run.mprun --format csv --out run.csv', 'run.csv', 'earlier'],
];

function project(file?: string, before?: string): () => Record<string, string> {
  const at = scratch({ 'own/kiln.replicode': UNTIDY, 'own/classes.replicode': '!load std.replicode\n' });
  cpSync(PROJECT, at(), { recursive: true });
  cpSync(PROJECT, at('plain'), { recursive: true });
  const manifest = { ...JSON.parse(readFileSync(at('masterplan.json'), 'utf8')), load: [] };
  writeFileSync(at('plain/masterplan.json'), JSON.stringify(manifest));
  cpSync(join(import.meta.dirname, '../recordings/version-1.mprun'), at('run.mprun'));
  if (file !== undefined && before !== undefined) writeFileSync(at(file), before);
  workIn(at());
  return () => {
    const names = readdirSync(at(), { recursive: true, encoding: 'utf8' }).filter((name) => statSync(name).isFile());
    return Object.fromEntries(names.map((name) => [name, readFileSync(name, 'latin1')]));
  };
}

test.each([
  ...WRITERS,
  ['run . --record run.mprun', 'run.mprun'],
  ['run . --runtime-out out.txt', 'out.txt', 'earlier'],
])('%s leaves a read-only file as it is', async (args, file, before) => {
  const contents = project(file, before);
  const earlier = contents();
  chmodSync(file, 0o444);
  const { exitCode, stderr } = await command(...args.split(' '));
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(`${join(file)}: it is read-only.`)]);
  expect(contents()).toEqual(earlier);
});

describe.skipIf(process.platform === 'win32')('on a disk that fills half way through a file', () => {
  const onFullDisk = (args: string, blocks = 1) =>
    spawnSync(...limited(blocks, ...args.split(' ')), { encoding: 'utf8' });

  test.each([...WRITERS, ['new fresh', 'fresh'], ['export run.mprun --format visualizer --out seen', 'seen']])(
    '%s says so, and changes nothing',
    async (args, file, before) => {
      const contents = project(file, before);
      // That export replays the run, so the recording has to be of this build.
      if (args.includes('visualizer')) await command('run', '.', '--record', 'run.mprun');
      const earlier = contents();
      const { status, stderr } = onFullDisk(args);
      expect([status, stderr]).toEqual([2, expect.stringContaining(`${file}: file too large.`)]);
      expect(contents()).toEqual(earlier);
    },
  );

  test('a run goes on without its recording, but fails, and what was written opens', async () => {
    project();
    const { status, stderr } = onFullDisk('run . --for 20s --record cut.mprun', 40);
    expect([status, stderr]).toEqual([2, expect.stringContaining('file too large. The run goes on')]);
    expect(stderr).toContain('error: The recording cut.mprun does not hold the whole run.');
    expect(await command('export', 'cut.mprun', '--format', 'csv')).toMatchObject({ exitCode: 0 });
  });

  test('the window is told, and the file and the last copy of its unsaved text stay whole', async () => {
    const at = scratch({ 'in/a.replicode': '; saved' });
    const server = new HostProcess(at('in'), at('state'), 2);
    onTestFinished(() => server.kill());
    const { host, cut } = await openWindow(await server.url);
    const { path, version } = (await host.readFile(at('in/a.replicode')))!;
    await host.keepDraft({ path, version, text: '; short' });
    await expect(host.saveFile({ path, version, text: UNTIDY })).rejects.toThrow('file too large');
    await expect(host.keepDraft({ path, version, text: UNTIDY })).rejects.toThrow('file too large');
    await expect(host.copyExample((await host.environment()).examples[0]!.folder)).rejects.toThrow('file too large');
    await host.closeFolder();
    expect((await host.openFolder(at('in'))).drafts).toMatchObject([{ text: '; short' }]);
    expect([readdirSync(at('in')), readFileSync(path, 'utf8')]).toEqual([['a.replicode'], '; saved']);
    await cut();
  });
});

test.skipIf(!existsSync('/dev/full'))('a device is written, not replaced', async () => {
  project();
  const { exitCode, stderr } = await command('export', 'run.mprun', '--format', 'csv', '--out', '/dev/full');
  expect([exitCode, stderr]).toEqual([2, 'error: Cannot write /dev/full: no space left on device.\n']);
});
