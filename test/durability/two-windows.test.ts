import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Access } from '../../src/host/files/access.ts';
import { readTextFile, saveTextFile } from '../../src/host/files/text-files.ts';
import { serve } from '../../src/host/server/serve.ts';
import { Drafts } from '../../src/host/session/drafts.ts';
import { scratch } from '../cli/scratch.ts';
import { openWindow } from '../workbench/window.ts';
import { HostProcess } from './host-process.ts';

describe.skipIf(process.platform === 'win32').each(['one host', 'two hosts'])('two windows of %s', (hosts) => {
  test('overwrite neither the saves nor the unsaved text of each other', async () => {
    const at = scratch({ 'in/a.replicode': '' });
    const [folder, path] = [at('in'), at('in/a.replicode')];
    vi.stubEnv('MASTERPLAN_STATE_DIR', at('state'));
    const server = await serve({ folder });
    const other = hosts === 'two hosts' ? new HostProcess(folder, at('state')) : undefined;
    onTestFinished(() => server.close());
    onTestFinished(() => other?.kill());
    const quiet = { pathChanged() {} };
    const [a, b] = [await openWindow(server.url, quiet), await openWindow((await other?.url) ?? server.url, quiet)];

    for (let round = 0; round < 15; round++) {
      const { version } = (await a.host.readFile(path))!;
      const saves = [a, b].map(({ host }, who) => host.saveFile({ path, version, text: `; ${round} by ${who}` }));
      const saved = await Promise.all(saves);
      expect(saved.filter(Boolean)).toHaveLength(1);
      expect(readFileSync(path, 'utf8')).toBe(`; ${round} by ${saved.findIndex(Boolean)}`);
    }
    expect(readdirSync(folder)).toEqual(['a.replicode']);

    await b.host.openFolder(folder);
    await b.host.keepDraft({ path, version: 'v', text: 'of b' });
    expect((await a.host.openFolder(folder)).drafts).toEqual([]);
    await a.host.keepDraft({ path, version: 'v', text: 'discarded' });
    await a.host.dropDraft(path);
    await a.host.keepDraft({ path, version: 'v', text: 'of a' });
    await (other ? other.kill() : b.host.closeFolder());
    const both = [
      { path, text: 'of a', version: 'v' },
      { path: at('in/a-recovered-1.replicode'), text: 'of b', version: null },
    ];
    expect((await a.host.openFolder(folder)).drafts).toEqual(both);
    expect((await a.host.openFolder(folder)).drafts).toEqual(expect.arrayContaining(both));
    expect(readdirSync(at('state/drafts'))).toHaveLength(2);
  });
});

test('a window that connects again still owns its copies, also of files outside its folder', async () => {
  const at = scratch({ 'in/a.replicode': '' });
  vi.stubEnv('MASTERPLAN_STATE_DIR', at('state'));
  const [first, second, third] = [1, 2, 3].map(() => new Drafts(new Access(null)));
  const { keeper } = await first!.open(at('in'));
  for (const name of ['in/a.replicode', 'classes.replicode'])
    await first!.keep({ path: at(name), text: 'unsaved', version: null });
  first!.close();
  second!.resume(keeper, at('in'));
  await second!.drop(at('in/a.replicode'));
  expect((await third!.open(at('in'))).drafts).toMatchObject([{ path: at('classes.replicode') }]);
  third!.close();
});

test.skipIf(process.platform === 'win32')('a save keeps the mode of a file, whose name may be long', async () => {
  const name = `${'é'.repeat(120)}.replicode`;
  const path = scratch({ [name]: 'old' })(name);
  chmodSync(path, 0o662);
  await saveTextFile(path, 'new', (await readTextFile(path))!.version);
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['new', 0o662]);
});
