/**
 * Installs the package outside the checkout, and uses it as its users do. `pack` takes the last build through
 * `npm pack`. `git` takes the last commit by its URL, which needs the registry, as npm then builds it. Both by default.
 */
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { join, resolve } from 'pathe';
import { WebSocket } from 'ws';
import manifest from '../../package.json' with { type: 'json' };
import { socketPort } from '../../src/host/server/socket-port.ts';
import type { HostApi } from '../../src/protocol/contract.ts';
import { SOCKET_PATH } from '../../src/protocol/contract.ts';
import { connect } from '../../src/protocol/rpc.ts';
import { documented } from '../library/documented.ts';

const CHECKOUT = resolve('.');
const INSTALLED = `node_modules/${manifest.name}`;
const TIMEOUT_MS = 600_000;

function shell(command: string, cwd: string): string {
  return execSync(command, { cwd, encoding: 'utf8', timeout: TIMEOUT_MS, stdio: ['ignore', 'pipe', 'inherit'] });
}

/** Each gives what `npm install` takes. */
const SOURCES: Readonly<Record<string, (scratch: string) => string>> = {
  pack(scratch) {
    shell(`npm pack --ignore-scripts --loglevel error --pack-destination "${scratch}"`, CHECKOUT);
    return `--offline "${join(scratch, `${manifest.name}-${manifest.version}.tgz`)}"`;
  },
  git: () => `"git+${pathToFileURL(CHECKOUT).href}#${shell('git rev-parse HEAD', CHECKOUT).trim()}"`,
};

function checkCommand(project: string): void {
  const packages = readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'));
  assert.deepEqual(packages, [manifest.name], 'Nothing else is installed, and so no Electron.');
  assert.match(shell('npx --no masterplan run example:ferry', project), /\d+s:\d+ms:\d+us: /);
  shell('npx --no masterplan new agent --template learning', project);
  shell('npx --no masterplan test agent', project);
}

function checkLibrary(project: string): void {
  writeFileSync(join(project, 'cart.replicode'), documented('replicode'));
  writeFileSync(join(project, 'world.mts'), documented('ts'));
  writeFileSync(join(project, 'example.mts'), `import { compile } from '${manifest.name}'; compile('example:ferry');`);
  shell(`node "${CHECKOUT}/node_modules/typescript/bin/tsc" --strict --module nodenext world.mts example.mts`, project);
  assert.equal(shell('node world.mjs', project), documented('text'));
  shell('node example.mjs', project);
}

async function checkServer(project: string): Promise<void> {
  const server = spawn(process.execPath, [join(INSTALLED, manifest.bin.masterplan), 'serve'], {
    cwd: project,
    env: { ...process.env, MASTERPLAN_STATE_DIR: join(project, 'state') },
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: TIMEOUT_MS,
  });
  const exited = once(server, 'exit');
  try {
    const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())?.[1];
    assert.ok(
      script !== undefined && (await fetch(new URL(script, url), { method: 'HEAD' })).ok,
      'The page is served.',
    );
    await checkHost(url, project);
  } finally {
    server.kill();
    await exited;
  }
}

/** Does what the window does: lists the examples, and runs a Masterplan in a process of its own. */
async function checkHost(url: string, project: string): Promise<void> {
  const socket = new WebSocket(new URL(SOCKET_PATH, url), { origin: new URL(url).origin });
  await once(socket, 'open');
  const ignore = (): void => undefined;
  const host = connect<HostApi, object>(socketPort(socket), { runProgress: ignore, recordingStarted: ignore });
  const { examples } = await host.environment();
  assert.deepEqual(
    examples.map(({ folder }) => folder),
    readdirSync('resources/examples').map((name) => join(project, INSTALLED, 'resources/examples', name)),
  );
  const { masterplan } = await host.resolveTarget(join(project, 'cart.replicode'));
  assert.ok(masterplan);
  const { seed, settings } = masterplan;
  const snapshot = { seed, classes: null, load: [], sources: { [seed]: { text: documented('replicode') } } };
  assert.equal((await host.run({ snapshot, settings })).status, 'finished');
  socket.close();
}

async function check(name: string): Promise<void> {
  const source = SOURCES[name];
  assert.ok(source, `Name ${Object.keys(SOURCES).join(' or ')}, not ${name}.`);
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'masterplan-')));
  try {
    const project = join(scratch, 'my lab');
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "private": true }');
    shell(`npm install --no-audit --no-fund --loglevel error ${source(scratch)}`, project);
    assert.ok(!existsSync(join(project, INSTALLED, 'src')), 'The package holds no sources.');
    checkCommand(project);
    checkLibrary(project);
    await checkServer(project);
    console.log(`Installed by ${name}: the command, the server and the library work.`);
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(SOURCES)) await check(name);
