import { cpSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Access } from '../../src/host/files/access.ts';
import { serve } from '../../src/host/server/serve.ts';
import { fileApi } from '../../src/host/session/file-api.ts';
import type { HostApi } from '../../src/protocol/contract.ts';
import { scratch } from '../cli/scratch.ts';
import { openWindow } from '../workbench/window.ts';

const KEEPER = '00000000-0000-4000-8000-000000000000';

/** `to` gives a name in the outside folder. A new call does not compile until it has a row: null if it takes no path. */
type Calls = Record<keyof HostApi, ((host: HostApi, to: (name?: string) => string) => Promise<unknown>[]) | null>;

function callsFrom(at: (name: string) => string, handle: number): Calls {
  const draft = (path: string) => ({ path, text: '', version: null });
  return {
    openFolder: (host, to) => [host.openFolder(to())],
    resumeFolder: (host, to) => [host.resumeFolder(to(), KEEPER)],
    copyExample: (host, to) => [host.copyExample(to())],
    createProject: (host, to) => [host.createProject(to('new'), 'empty')],
    listFolder: (host, to) => [host.listFolder(to())],
    findFiles: (host, to) => [host.findFiles(to())],
    readFile: (host, to) => [host.readFile(to('a.replicode')), host.readFile(to('missing'))],
    reopenFile: (host, to) => [host.reopenFile(to('a.replicode'), 'windows1252')],
    createFile: (host, to) => [host.createFile(to('new/new.replicode'))],
    createFolder: (host, to) => [host.createFolder(to('new'))],
    move: (host, to) => [
      host.move({ from: to('a.replicode'), to: at('in/taken') }),
      host.move({ from: at('in/own.replicode'), to: to('given') }),
    ],
    delete: (host, to) => [host.delete(at('in'), to('a.replicode')), host.delete(to(), at('in/own.replicode'))],
    listDeleted: (host, to) => [host.listDeleted(to())],
    restore: (host, to) => [host.restore(to(), 'id')],
    saveFile: (host, to) => [host.saveFile(draft(to('a.replicode'))), host.saveFile(draft(to('new')))],
    keepDraft: (host, to) => [host.keepDraft(draft(to('a.replicode')))],
    dropDraft: (host, to) => [host.dropDraft(to('a.replicode'))],
    findTargets: (host, to) => [
      host.findTargets(to(), at('in/own.replicode')),
      host.findTargets(at('in'), to('a.replicode')),
    ],
    resolveTarget: (host, to) => [
      host.resolveTarget(to('masterplan.json')),
      host.resolveTarget(to('masterplan.json'), '{}'),
    ],
    openRecording: (host, to) => [host.openRecording(to('a.mprun'))],
    exportRecording: (host, to) =>
      (['csv', 'visualizer'] as const).map((format) =>
        host.exportRecording({ handle, ticket: 1, format, to: to('new') }),
      ),
    saveRecording: (host, to) => [
      host.saveRecording(to('a.mprun'), at('in/taken.mprun')),
      host.saveRecording(at('in/own.mprun'), to('new.mprun')),
    ],
    deleteRecording: (host, to) => [host.deleteRecording(to('a.mprun'))],
    // The paths in a run's snapshot are only names for the texts that come with them.
    run: null,
    test: null,
    compare: null,
    mayConnect: null,
    allowConnections: null,
    steer: null,
    change: null,
    stop: null,
    stopTests: null,
    stopComparison: null,
    forgetConnections: null,
    environment: null,
    remember: null,
    chooseFolder: null,
    closeFolder: null,
    listRecordings: null,
    readRecording: null,
    closeRecording: null,
    recordedSources: null,
    queryRecording: null,
    queryProgress: null,
    cancelQuery: null,
  };
}

function neighbours(files: Record<string, string> = {}) {
  const at = scratch({
    'in/own.replicode': '',
    'in-not/a.replicode': '; private',
    'in-not/masterplan.json': '{}',
    ...files,
  });
  vi.stubEnv('MASTERPLAN_STATE_DIR', at('state'));
  for (const name of ['in/own.mprun', 'in-not/a.mprun'])
    cpSync(join(import.meta.dirname, '../recordings/version-1.mprun'), at(name));
  const outside = () => readdirSync(at('in-not')).map((name) => [name, statSync(at(`in-not/${name}`)).mtimeMs]);
  const before = outside();
  return { at, expectUntouched: () => expect(outside()).toEqual(before) };
}

async function windowOn(folder: string): Promise<HostApi> {
  const server = await serve({ folder });
  onTestFinished(() => server.close());
  return (await openWindow(server.url, { pathChanged() {} })).host;
}

test('every call that takes a path refuses every way out of the served folder', async () => {
  const { at, expectUntouched } = neighbours();
  symlinkSync(at('in-not'), at('in/door'));
  symlinkSync('../in-not', at('in/relative'));
  symlinkSync('door', at('in/chain'));
  symlinkSync('..', at('in/up'));
  const host = await windowOn(at('in'));
  const calls = callsFrom(at, (await host.openRecording(at('in/own.mprun'))).handle);
  const ways = [
    '-not',
    '/../in-not',
    '\\..\\in-not',
    '/missing/../../in-not',
    '/door',
    '/relative',
    '/chain',
    '/up/in-not',
  ];
  for (const way of ways) {
    for (const [method, call] of Object.entries(calls)) {
      const results = await Promise.allSettled(call?.(host, (name = '') => `${at('in')}${way}/${name}`) ?? []);
      for (const result of results) {
        const reason = result.status === 'rejected' ? String(result.reason) : 'It was allowed.';
        expect(reason, `${method} by ${way}`).toMatch(
          /the folder being served|not a bundled example|a saved recording/,
        );
      }
    }
  }
  expectUntouched();
});

test('a link that leads nowhere yet makes no file outside', async () => {
  const { at, expectUntouched } = neighbours({ 'in/.masterplan-trash/note': '' });
  for (const name of ['link.mprun', '.masterplan-trash/.gitignore']) symlinkSync(at('in-not/new'), at(`in/${name}`));
  const host = await windowOn(at('in'));
  const { handle } = await host.openRecording(at('in/own.mprun'));
  const link = at('in/link.mprun');
  const results = await Promise.allSettled([
    host.delete(at('in'), at('in/own.replicode')),
    ...[link, `${link}/below.mprun`].flatMap((path) => [
      host.saveFile({ path, text: '', version: null }),
      host.createFile(path),
      host.createFolder(path),
      host.createProject(path, 'empty'),
      host.saveRecording(at('in/own.mprun'), path),
      host.exportRecording({ handle, ticket: path.length, format: 'csv', to: path }),
    ]),
  ]);
  expect(results.filter(({ status }) => status === 'fulfilled')).toEqual([]);
  expectUntouched();
});

test.skipIf(process.platform === 'win32')('a backslash in a name is no way out', async () => {
  const { at } = neighbours({ 'in/door\\a.replicode': '', 'in/x\\..\\..\\in-not/b': '' });
  symlinkSync(at('in-not'), at('in/door'));
  symlinkSync('door\\a.replicode', at('in/link.replicode'));
  const host = await windowOn(at('in'));
  await expect(host.readFile(at('in/link.replicode'))).rejects.toThrow('outside');
  expect(await host.findFiles(at('in'))).toEqual([at('in/own.replicode')]);
});

test("the desktop has no bound, but a project's links cannot send the window's own files out of it", async () => {
  const { at, expectUntouched } = neighbours();
  symlinkSync(at('in-not/masterplan.json'), at('in/own.layout.json'));
  symlinkSync(at('in-not'), at('in/.masterplan-trash'));
  const api = fileApi(new Access(null), { add: () => undefined, close: async () => undefined });
  const file = (await api.readFile(at('in/own.layout.json')))!;
  await expect(api.saveFile({ ...file, path: at('in/own.layout.json') })).rejects.toThrow('outside its folder');
  await expect(api.delete(at('in'), at('in/own.replicode'))).rejects.toThrow('outside');
  expectUntouched();
});

test('a note in the trash restores nothing outside', async () => {
  const { at, expectUntouched } = neighbours({ 'in/.masterplan-trash/id/new': '' });
  writeFileSync(at('in/.masterplan-trash/id.json'), JSON.stringify({ path: '../in-not/new', deletedAtMs: 0 }));
  await expect((await windowOn(at('in'))).restore(at('in'), 'id')).rejects.toThrow('outside');
  expect(readFileSync(at('in/.masterplan-trash/id/new'), 'utf8')).toBe('');
  expectUntouched();
});
