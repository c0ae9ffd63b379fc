/** From the window's stores through the host to the reader, over ports that carry text. */
import { EventEmitter } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createElement, createRef } from 'react';
import { renderToString } from 'react-dom/server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { idOf, LAMP } from '../../src/engine/run/control/test-support.ts';
import { seededRandom } from '../../src/engine/run/random.ts';
import { Access } from '../../src/host/files/access.ts';
import { readerApi } from '../../src/host/recordings/reader-api.ts';
import { RECORDINGS_ARGUMENTS, Recordings } from '../../src/host/recordings/recordings.ts';
import { prune } from '../../src/host/recordings/shelf.ts';
import type { RunProcess } from '../../src/host/runs/supervisor.ts';
import { connect } from '../../src/protocol/rpc.ts';
import { ask, Asker } from '../../src/renderer/recording/asker.ts';
import { followEnd, seek, useCursor } from '../../src/renderer/recording/cursor.ts';
import {
  closeRecording,
  connectRecordings,
  reopenRecordings,
  showRecording,
  useRecordings,
} from '../../src/renderer/recording/recording.ts';
import { useQuery } from '../../src/renderer/recording/use-query.ts';
import { scratch } from '../cli/scratch.ts';
import { recording, runToEnd, SEED } from './support.ts';

const ended = new WeakSet<RunProcess>();

function readerProcess(): RunProcess {
  const wire = new EventEmitter();
  const end = (own: string, other: string): RunProcess => ({
    post: (message) => setImmediate(() => wire.emit(other, message)),
    onMessage: (listener) => wire.on(own, listener),
    onClose: (listener) => wire.once('close', listener),
    kill: () => wire.emit('close'),
  });
  connect(end('reader', 'host'), readerApi());
  const started = end('host', 'reader');
  started.onClose(() => ended.add(started));
  return started;
}

function setUp() {
  const at = scratch({ 'served/seed.replicode': '', 'outside/keep': '' });
  const processes: RunProcess[] = [];
  const start = () => processes[processes.push(readerProcess()) - 1]!;
  const recordings = new Recordings(new Access(at('served')), start, at('state'));
  connectRecordings(() => recordings.api);
  onTestFinished(() => {
    closeRecording();
    closeRecording('compared');
    recordings.close();
  });
  const finished = (settings: Parameters<typeof recording>[1] = {}) => {
    const path = recordings.next();
    runToEnd(recording(path, settings));
    return path;
  };
  return { at, recordings, api: recordings.api, processes, finished };
}

const current = () => useRecordings.getState().current!.open!;

describe('the host', () => {
  test('lists, saves and deletes, within the folder that is served', async () => {
    const { at, api, finished } = setUp();
    const path = finished();
    expect(await api.listRecordings()).toMatchObject([
      { path, endUs: 1_000_000, about: { seed: SEED }, isLive: false },
    ]);
    await api.saveRecording(path, at('served/kept.mprun'));
    await expect(api.saveRecording(path, at('served/kept.mprun'))).rejects.toThrow('already exists');
    await expect(api.saveRecording(path, at('outside/kept.mprun'))).rejects.toThrow('outside');
    copyFileSync(path, at('outside/other.mprun'));
    await expect(api.openRecording(at('outside/other.mprun'))).rejects.toThrow('outside');
    await expect(api.deleteRecording(at('served/kept.mprun'))).rejects.toThrow('saved recording');
    await showRecording(path);
    expect((await api.recordedSources(current().handle)).sources[SEED]).toEqual({ text: LAMP });
    await expect(api.deleteRecording(path)).rejects.toThrow('it is open');
    closeRecording();
    await api.deleteRecording(path);
    expect(readdirSync(dirname(path))).toEqual([]);
    expect(RECORDINGS_ARGUMENTS.queryRecording.safeParse([{ handle: 1, query: 'event' }]).success).toBe(false);
  });

  test('the oldest go, but none that is named, live or open', async () => {
    const { recordings, api, finished } = setUp();
    const [old, open, live] = [finished(), finished(), recordings.next()];
    const running = recording(live);
    const named = join(dirname(old), 'mine.mprun');
    copyFileSync(old, named);
    await api.openRecording(open);
    const newest = finished();
    prune(dirname(old), 1, 100);
    expect([old, open, live, named, newest].map((path) => existsSync(path))).toEqual([false, true, true, true, true]);
    runToEnd(running);
  });

  test('says how a run ended that was killed in the middle of a block', async () => {
    const { recordings, finished } = setUp();
    const path = finished();
    writeFileSync(path, readFileSync(path).subarray(0, -100));
    await recordings.ended(path, { status: 'crashed', reason: 'Killed.' });
    await showRecording(path);
    expect(current()).toMatchObject({ ending: { status: 'crashed', reason: 'Killed.' }, warning: null, isLive: false });
    expect(current().endSeq).toBeGreaterThan(0);
  });

  test('a long query lets a quick one by, and can be cancelled', async () => {
    const { recordings, api } = setUp();
    const path = recordings.next();
    runToEnd(recording(path, { run_time: 200_000 }), 50_000_000);
    await showRecording(path);
    const { handle } = current();
    const long = api.queryRecording({ handle, ticket: -1, query: 'replay', given: [] });
    const [quick] = await Promise.all([
      ask({ handle, query: 'event', given: [0] }),
      api.cancelQuery(-1),
      expect(long).rejects.toThrow('cancelled'),
    ]);
    expect(quick).toMatchObject({ seq: 0 });
    await expect(api.queryRecording({ handle, ticket: 0, query: 'toString', given: [] })).rejects.toThrow('no query');
  });

  test('why not of a large recording gets a process of its own, which ends with the answer or a cancel', async () => {
    const { api, processes, finished } = setUp();
    const question = { kind: 'why-not', atUs: 300_000 };
    const whyNot = () =>
      api.queryRecording({ handle: current().handle, ticket: -1, query: 'explain', given: [question] });
    await showRecording(finished());
    const answer = await whyNot();
    expect([answer, processes.length]).toMatchObject([{ kind: 'why-not' }, 1]);

    const random = seededRandom(1);
    await showRecording(finished({ text: `${LAMP}\n; ${Array.from({ length: 15_000 }, random).join(' ')}` }));
    expect(await whyNot()).toEqual(answer);
    const cancelled = whyNot();
    while (processes.length < 3) await nextTurn();
    await Promise.all([api.cancelQuery(-1), expect(cancelled).rejects.toThrow('cancelled')]);
    expect(processes.map((each) => ended.has(each))).toEqual([false, true, true]);
  });
});

describe('the window', () => {
  test('the cursor follows a live run until the user seeks', async () => {
    const { recordings } = setUp();
    const path = recordings.next();
    const shown = showRecording(path);
    await expect.poll(current).toMatchObject({ isLive: true, isReady: false });
    const recorded = recording(path);
    recorded.run.advance(Infinity, 300_000);
    await expect.poll(() => useCursor.getState()).toEqual({ atUs: 300_000, isFollowing: true });
    seek(100_000);
    runToEnd(recorded);
    await shown;
    expect(useCursor.getState()).toEqual({ atUs: 100_000, isFollowing: false });
    followEnd();
    expect(useCursor.getState().atUs).toBe(1_000_000);
  });

  test('a query outlasts the loss of the oldest events', async () => {
    const { recordings, api } = setUp();
    const path = recordings.next();
    const recorded = recording(path, { budgetBytes: 30_000, run_time: 10_000 });
    recorded.run.advance(Infinity, 300_000);
    recorded.flush();
    let open = await api.openRecording(path);
    while (open.progress < 1) open = await api.readRecording(open.handle);
    runToEnd(recorded);
    const groups = await ask({ handle: open.handle, query: 'groups', given: [10_000_000] });
    expect(groups.map(({ name }) => name)).toContain('primary');
    expect((await api.readRecording(open.handle)).firstSeq).toBeGreaterThan(0);
  });

  test('two recordings are compared, and open again after the reader has died', async () => {
    const { finished, processes } = setUp();
    await showRecording(finished());
    await showRecording(finished({ run_time: 500 }), 'compared');
    processes[0]!.kill();
    reopenRecordings();
    const compared = () => useRecordings.getState().compared!.open!;
    await expect.poll(() => [current()?.progress, compared()?.progress]).toEqual([1, 1]);
    const given = [{ recording: compared().handle }] as [{ recording: number }];
    const { difference } = await ask({ handle: current().handle, query: 'firstDifference', given });
    expect(difference?.atUs).toBe(500_000);
  });

  test('a recording is reopened when its reader has died, and the cursor stays', async () => {
    const { processes, finished } = setUp();
    await showRecording(finished());
    seek(300_000);
    const question = () => ask({ handle: current().handle, query: 'neighbours', given: [300_000] });
    const answer = await question();
    processes[0]!.kill();
    await expect(question()).rejects.toThrow('not open');
    await expect.poll(() => question().catch(() => null)).toEqual(answer);
    expect([processes.length, useCursor.getState().atUs]).toEqual([2, 300_000]);
  });

  test('an export that is cancelled leaves no file, and none goes outside the folder that is served', async () => {
    const { at, api, finished } = setUp();
    await showRecording(finished({ run_time: 200_000 }));
    const request = { handle: current().handle, ticket: -1, format: 'visualizer' } as const;
    await expect(api.exportRecording({ ...request, to: at('outside/out') })).rejects.toThrow('outside');
    const exporting = api.exportRecording({ ...request, to: at('served/out') });
    await api.cancelQuery(-1);
    await expect(exporting).rejects.toThrow('cancelled');
    expect(readdirSync(at('served'))).toEqual(['seed.replicode']);
  });

  test('of a burst of questions only the first and the last are asked, and the old answer stays meanwhile', async () => {
    const { api, finished } = setUp();
    await showRecording(finished());
    const sent = vi.spyOn(api, 'queryRecording');
    const asker = new Asker<'events'>();
    const want = (fromUs: number, revision = 0) =>
      asker.want({ handle: current().handle, revision, query: 'events', given: [{ fromUs, actor: idOf('lit') }] });
    const shown = () => [asker.store.getState().data?.items[0]?.atUs, asker.store.getState().isLoading];
    for (const atUs of [100_000, 200_000, 300_000, 400_000]) want(atUs);
    await expect.poll(shown).toEqual([400_000, false]);
    want(400_000);
    expect(sent).toHaveBeenCalledTimes(2);
    want(400_000, 1);
    expect(sent).toHaveBeenCalledTimes(3);
    want(500_000, 1);
    expect(shown()).toEqual([400_000, true]);
    await expect.poll(shown).toEqual([500_000, false]);
  });

  test('a panel renders before it has an answer', () => {
    const Panel = () => useQuery(createRef(), 'groups', [0]).data?.length ?? 'nothing yet';
    expect(renderToString(createElement(Panel))).toBe('nothing yet');
  });
});
