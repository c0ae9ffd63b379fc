import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { get, type RequestOptions } from 'node:http';
import { join } from 'pathe';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import type { Server } from '../../src/host/server/serve.ts';
import { serve } from '../../src/host/server/serve.ts';
import { socketPort } from '../../src/host/server/socket-port.ts';
import type { HostApi } from '../../src/protocol/contract.ts';
import type { Peer } from '../../src/protocol/rpc.ts';
import { connect } from '../../src/protocol/rpc.ts';
import { scratch } from '../cli/scratch.ts';
import { greeting, requestFor } from './masterplans.ts';
import { openSocket, openWindow as openWindowAt } from './window.ts';

/** These only ever stand in a header. */
const NEAR_HOSTS = ['127.0.0.1', '127.0.0.1:1', '127.0.0.1.example:PORT', 'localhost.example:PORT'];

let served: string;
let server: Server;

beforeEach(async () => {
  const root = scratch()();
  served = join(root, 'served');
  mkdirSync(served);
  vi.stubEnv('MASTERPLAN_STATE_DIR', join(root, 'state'));
  server = await serve({ folder: served });
});

afterEach(() => server.close());

async function statusOf(url: string | RequestOptions, headers: Record<string, string> = {}): Promise<number> {
  const [response] = await once(typeof url === 'string' ? get(url, { headers }) : get(url), 'response');
  return response.resume().statusCode;
}

async function openWindow(listeners: object = {}): Promise<Peer<HostApi, object>> {
  return (await openWindowAt(server.url, listeners)).host;
}

describe('admission', () => {
  test('the page is served on loopback, under a content security policy', async () => {
    expect(new URL(server.url).hostname).toBe('127.0.0.1');
    const response = await fetch(server.url);
    expect(await response.text()).toContain('<title>Masterplan Workbench</title>');
    expect(response.headers.get('content-security-policy')).toContain("default-src 'none'; script-src 'self';");
  });

  test('a request needs the token, and our own host and origin', async () => {
    const { origin, pathname } = new URL(server.url);
    expect(await statusOf(`${origin}/`)).toBe(403);
    expect(await statusOf(origin + pathname.replace(/[^/]/g, 'a'))).toBe(403);
    expect(await statusOf(server.url, { Host: 'elsewhere.example' })).toBe(403);
    expect(await statusOf(server.url, { Origin: 'http://elsewhere.example' })).toBe(403);
    expect(await statusOf(server.url.slice(0, -2))).toBe(403);
    expect(await statusOf(`${origin}/?${pathname}`)).toBe(403);
    for (const near of NEAR_HOSTS) {
      const host = near.replace('PORT', new URL(origin).port);
      expect(await statusOf(server.url, { Host: host })).toBe(403);
      expect(await statusOf(server.url, { Origin: `http://${host}` })).toBe(403);
      await expect(openSocket(server.url, `http://${host}`, { Host: host })).rejects.toThrow('403');
    }
    expect(await statusOf(server.url, { Origin: 'null' })).toBe(403);
  });

  test("only the window's own files are served, however a path is spelt", async () => {
    writeFileSync(join(served, 'page.html'), '<script></script>');
    const { hostname, port, pathname } = new URL(server.url);
    const ways = ['../', '..%2f', '%2e%2e/', '..\\', '..%5c'].map((up) => `${up}${up}package.json`);
    for (const way of [...ways, 'page.html', `${served}/page.html`, '%', '%00'])
      expect(await statusOf({ hostname, port, path: pathname + way }), way).toBe(404);
  });

  test('so does a socket', async () => {
    const { origin } = new URL(server.url);
    await expect(openSocket(`${origin}/`, origin)).rejects.toThrow('403');
    await expect(openSocket(server.url, 'http://elsewhere.example')).rejects.toThrow('403');
    await expect(openSocket(server.url, undefined)).rejects.toThrow('403');
  });

  test('nonsense on the socket is refused, and the server goes on', async () => {
    const socket = await openSocket(server.url, new URL(server.url).origin);
    for (const nonsense of ['{', 'null', '7', '{"t":"q","m":"readFile","a":5}', '{"t":"q","m":"constructor"}']) {
      socket.send(nonsense);
    }
    const host = connect<{ readFile(path: number): void } & Pick<HostApi, 'listFolder'>, object>(
      socketPort(socket),
      {},
    );
    await expect(host.readFile(5)).rejects.toThrow('wrong arguments');
    expect(await host.listFolder(served)).toEqual([]);
  });
});

describe('files', () => {
  test('nothing outside the served folder is reached, by path or by link', async () => {
    const outside = `${served}-not`;
    mkdirSync(outside);
    writeFileSync(join(outside, 'private.replicode'), '; private');
    symlinkSync(outside, join(served, 'door'));
    symlinkSync(join(outside, 'private.replicode'), join(served, 'link.replicode'));
    symlinkSync(join(outside, 'unborn.replicode'), join(served, 'dangling.replicode'));
    const host = await openWindow();
    for (const way of ['../served-not/private.replicode', 'door/private.replicode', 'link.replicode']) {
      const path = `${served}/${way}`;
      await expect(host.readFile(path)).rejects.toThrow('outside');
      await expect(host.resolveTarget(path)).rejects.toThrow('outside');
      await expect(host.saveFile({ path, text: '', version: null })).rejects.toThrow('outside');
    }
    await expect(host.createFile(`${served}/door/new/file.replicode`)).rejects.toThrow('outside');
    await expect(host.openFolder(`${served}/door`)).rejects.toThrow('outside');
    expect(await host.findFiles(served)).toEqual([]);
    const dangling = { path: `${served}/dangling.replicode`, text: 'x', version: null };
    await expect(host.saveFile(dangling)).rejects.toThrow('leads nowhere');
    expect(readdirSync(outside)).toEqual(['private.replicode']);
  });

  test('a save does not overwrite what someone else wrote, and a new file overwrites nothing', async () => {
    const host = await openWindow();
    const path = join(served, 'seed.replicode');
    await host.createFile(path);
    const version = (await host.readFile(path))?.version ?? null;
    writeFileSync(path, 'theirs');
    expect(await host.saveFile({ path, text: 'mine', version })).toBeNull();
    await expect(host.createFile(path)).rejects.toThrow('already exists');
    expect(readFileSync(path, 'utf8')).toBe('theirs');
  });

  test('an example is read-only, and each copy gets a folder of its own', async () => {
    const host = await openWindow();
    const folder = (await host.environment()).examples.find(({ title }) => title === 'Ferry')?.folder ?? '';
    await expect(host.createFile(join(folder, 'new.replicode'))).rejects.toThrow('read-only');
    expect(await host.copyExample(folder)).toBe(join(served, 'ferry'));
    expect(await host.copyExample(folder)).toBe(join(served, 'ferry-2'));
    expect(existsSync(join(served, 'ferry-2/masterplan.json'))).toBe(true);
  });

  test('unsaved text outlives the server', async () => {
    const draft = { path: join(served, 'seed.replicode'), text: 'unsaved', version: null };
    await (await openWindow()).keepDraft(draft);
    await server.close();
    server = await serve({ folder: served });
    expect(await (await openWindow()).openFolder(served)).toMatchObject({ folder: served, drafts: [draft] });
  });

  test('a loaded file is traced to its outermost seed, even through a circle', async () => {
    const at = (name: string): string => join(served, name);
    mkdirSync(at('parts'));
    writeFileSync(at('seed.replicode'), '; !load other.replicode\n!load parts\\world.replicode ; the world\r\n');
    writeFileSync(at('parts/world.replicode'), '!load ./things.replicode');
    writeFileSync(at('parts/things.replicode'), '!load world.replicode');
    writeFileSync(at('other.replicode'), '');
    const host = await openWindow();
    const things = at('parts/things.replicode');
    expect(await host.findTargets(served, things)).toEqual([at('seed.replicode'), things]);
    expect(await host.findTargets(served, at('other.replicode'))).toEqual([at('other.replicode')]);
  });
});

test('a run reports from its child process, and then ends', async () => {
  const runProgress = vi.fn();
  const host = await openWindow({ runProgress });
  expect(await host.run(requestFor(greeting('hello'), 200))).toMatchObject({ status: 'finished' });
  expect(runProgress.mock.calls.flatMap(([batch]) => batch.lines)).toMatchObject([{ kind: 'probe', text: 'hello' }]);
});
