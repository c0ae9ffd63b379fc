/** The desktop shell against a stand-in for Electron. test/e2e/desktop.spec.ts tries the real one where it exists. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { resolve } from 'pathe';
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { UTILITY_PROCESS_SCRIPT } from '../../src/host/installation.ts';
import { pathsAmong } from '../../src/main/opening.ts';
import { COMMAND_IDS } from '../../src/protocol/commands.ts';
import type { HostApi, WindowApi } from '../../src/protocol/contract.ts';
import { PORT_REQUESTED } from '../../src/protocol/contract.ts';
import type { Port } from '../../src/protocol/rpc.ts';
import { connect } from '../../src/protocol/rpc.ts';
import { scratch } from '../cli/scratch.ts';
import type { BrowserWindow, MessagePortMain, UtilityProcess } from './electron-stand-in.ts';
import { app, dialog, Menu, protocol, session, utilityProcesses, windows } from './electron-stand-in.ts';
import { CHATTERBOX, FOR_HOURS_MS, greeting, requestFor } from './masterplans.ts';

vi.mock('electron', () => import('./electron-stand-in.ts'));

const page = {
  recordingStarted: vi.fn<WindowApi['recordingStarted']>(),
  runProgress: vi.fn<WindowApi['runProgress']>(),
  testProgress: vi.fn<WindowApi['testProgress']>(),
  runCompared: vi.fn(),
  pathChanged: vi.fn<WindowApi['pathChanged']>(),
  execute: vi.fn<WindowApi['execute']>(),
  open: vi.fn<WindowApi['open']>(),
  keepEdits: vi.fn<WindowApi['keepEdits']>(),
};
const [FERRY, CRANE] = [resolve('resources/examples/ferry'), resolve('resources/examples/crane')];
const OWN_FRAME = { parent: null, url: 'app://workbench/index.html' };

let window: BrowserWindow;
let pagePort: MessagePortMain;
let host: HostApi;

function present<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error('It is not there yet.');
  return value;
}

function eventually<Value>(check: () => Value): Promise<Value> {
  return vi.waitFor(check, 20_000);
}

function cancellable(): { preventDefault: () => void } {
  return { preventDefault: vi.fn<() => void>() };
}

beforeAll(async () => {
  process.argv.splice(1, Infinity, '--some-switch', 'resources/examples/ferry');
  await import('../../src/main/index.ts');
  app.emit('open-file', cancellable(), `${CRANE}/masterplan.json`);
  app.emit('ready');
  window = await eventually(() => present(windows[0]));
});

/** Does what the page and the preload script do after each load. */
function loadPage(): void {
  window.webContents.ipc.emit(PORT_REQUESTED, { senderFrame: OWN_FRAME });
  const granted = present(window.webContents.postMessage.mock.lastCall?.[2][0]);
  const port: Port = {
    post: (message) => granted.postMessage(message),
    onMessage: (listener) => granted.on('message', (event) => listener(event.data)).start(),
    onClose: () => undefined,
  };
  pagePort = granted;
  host = connect<HostApi, WindowApi>(port, page);
  onTestFinished(() => granted.close());
}

beforeEach(() => {
  utilityProcesses.length = 0;
  for (const mock of [...Object.values(page), window.destroy, dialog.showMessageBox]) mock.mockReset();
  loadPage();
});

async function endlessRun(): Promise<{ end: Promise<unknown>; child: UtilityProcess; pid: number }> {
  const end = host.run(requestFor(CHATTERBOX, FOR_HOURS_MS));
  await eventually(() => expect(page.runProgress).toHaveBeenCalled());
  const child = present(utilityProcesses[0]);
  return { end, child, pid: await eventually(() => present(child.pid)) };
}

test('an argument, and a file that macOS names before the app is ready, open once the page has connected', async () => {
  await eventually(() => expect(page.open).toHaveBeenCalledTimes(2));
  expect(page.open.mock.calls.flat()).toEqual([
    { folder: FERRY, file: null },
    { folder: CRANE, file: `${CRANE}/masterplan.json` },
  ]);
});

test('a second instance hands over its paths and quits, and the first comes to the front with them', async () => {
  const at = scratch({ 'my lab/masterplan.json': '{}', 'my lab/parts/é.replicode': '', 'loose/b.replicode': '' });
  const [nested, loose] = [resolve(at('my lab/parts/é.replicode')), resolve(at('loose/b.replicode'))];
  process.argv.splice(1, Infinity, pathToFileURL(nested).href, loose);
  app.requestSingleInstanceLock.mockReturnValueOnce(false);
  app.quit.mockClear();
  vi.resetModules();
  await import('../../src/main/index.ts');
  expect([app.quit.mock.calls.length, app.listenerCount('second-instance')]).toEqual([1, 1]);

  window.isMinimized.mockReturnValueOnce(true);
  app.emit('second-instance', {}, [], '/', app.requestSingleInstanceLock.mock.lastCall?.[0]);
  await eventually(() => expect(page.open).toHaveBeenCalledTimes(2));
  expect(page.open.mock.calls.flat()).toEqual([
    { folder: resolve(at('my lab')), file: nested },
    { folder: resolve(at('loose')), file: loose },
  ]);
  expect(window.restore).toHaveBeenCalled();
  expect(windows).toHaveLength(1);
});

test('a file that comes during a reload waits for the page, and one that is missing is named', async () => {
  pagePort.close();
  app.emit('open-file', cancellable(), FERRY);
  app.emit('open-file', cancellable(), `${FERRY}/gone.replicode`);
  await eventually(() => expect(dialog.showMessageBox.mock.lastCall?.[1].message).toContain('gone.replicode'));
  loadPage();
  await eventually(() => expect(page.open).toHaveBeenCalledExactlyOnceWith({ folder: FERRY, file: null }));
});

test('from a checkout, the argument that names the app is not opened', () => {
  expect(pathsAmong(['--inspect=0', '.', '--no-sandbox', 'a.replicode'], false)).toEqual([resolve('a.replicode')]);
});

test('the window is sandboxed, and gets its page from the app scheme under the policy', async () => {
  const isolated = { preload: expect.any(String), sandbox: true, contextIsolation: true, nodeIntegration: false };
  expect(window.options.webPreferences).toEqual(isolated);
  const [, handle] = present(protocol.handle.mock.lastCall);
  const [address] = present(window.loadURL.mock.lastCall);
  const response = await handle(new Request(address));
  const html = await response.text();
  expect(html).toBe(readFileSync('out/renderer/index.html', 'utf8'));
  expect(response.headers.get('content-security-policy')).toContain("script-src 'self'");
  const script = await handle(new Request(new URL(present(/ src="([^"]+)"/.exec(html)?.[1]), address)));
  expect([response, script].map(({ headers }) => headers.get('content-type'))).toEqual([
    'text/html',
    'text/javascript',
  ]);

  const refused = ['workbench/..%2f..%2fpackage.json', 'other/index.html', 'workbench/none.js', 'workbench/%'];
  const statuses = await Promise.all(refused.map(async (url) => (await handle(new Request(`app://${url}`))).status));
  expect(statuses).toEqual([403, 403, 404, 404]);
});

test('the page cannot leave, open a window or embed one', () => {
  for (const name of ['will-navigate', 'will-attach-webview']) {
    const event = cancellable();
    window.webContents.emit(name, event);
    expect(event.preventDefault).toHaveBeenCalled();
  }
  expect(present(window.webContents.setWindowOpenHandler.mock.lastCall)[0]()).toEqual({ action: 'deny' });
});

test.each([
  ['clipboard-read', 'app://workbench/', true],
  ['clipboard-read', 'app://workbench.other/', false],
  ['media', 'app://workbench/', false],
  ['openExternal', 'app://workbench/', false],
])('the permission %s for %s is %s', (permission, requestingUrl, isGranted) => {
  const { setPermissionCheckHandler, setPermissionRequestHandler } = session.defaultSession;
  expect(present(setPermissionCheckHandler.mock.lastCall)[0](null, permission, requestingUrl)).toBe(isGranted);
  const answer = vi.fn<(isGranted: boolean) => void>();
  present(setPermissionRequestHandler.mock.lastCall)[0](null, permission, answer, { requestingUrl });
  expect(answer).toHaveBeenCalledWith(isGranted);
});

test('only the top frame of our own page gets a port', () => {
  window.webContents.postMessage.mockClear();
  for (const senderFrame of [null, { ...OWN_FRAME, parent: OWN_FRAME }, { parent: null, url: 'app://other/' }]) {
    window.webContents.ipc.emit(PORT_REQUESTED, { senderFrame });
  }
  expect(window.webContents.postMessage).not.toHaveBeenCalled();
});

test('Run forks a utility process, and Stop ends it', async () => {
  const { end, child, pid } = await endlessRun();
  // By now the next run's process may have been started too.
  expect(utilityProcesses.map(({ script }) => script)).toBeOneOf([
    [UTILITY_PROCESS_SCRIPT],
    [UTILITY_PROCESS_SCRIPT, UTILITY_PROCESS_SCRIPT],
  ]);
  expect(process.kill(pid, 0)).toBe(true);
  await host.stop();
  expect(await end).toEqual({ status: 'stopped' });
  expect(child.pid).toBeUndefined();
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

test('Stop ends a process that has not spawned yet', async () => {
  const end = host.run(requestFor(CHATTERBOX, FOR_HOURS_MS));
  await host.stop();
  expect(await end).toEqual({ status: 'stopped' });
});

test('a run that finishes leaves no process behind', async () => {
  expect(await host.run(requestFor(greeting('hello'), 200))).toMatchObject({ status: 'finished' });
  expect(page.runProgress.mock.calls.flatMap(([batch]) => batch.lines)).toMatchObject([{ text: 'hello' }]);
  await eventually(() => expect(present(utilityProcesses[0]).pid).toBeUndefined());
});

test('a process that dies is reported', async () => {
  const { end, pid } = await endlessRun();
  process.kill(pid, 'SIGKILL');
  expect(await end).toMatchObject({ status: 'crashed' });
});

test('a reload ends the run', async () => {
  const { child } = await endlessRun();
  pagePort.close();
  await once(child, 'exit');
  expect(child.pid).toBeUndefined();
});

test('Open Folder uses the native dialog, which can be cancelled', async () => {
  dialog.showOpenDialog.mockResolvedValueOnce({ filePaths: ['/chosen'] }).mockResolvedValueOnce({ filePaths: [] });
  expect([await host.chooseFolder(), await host.chooseFolder()]).toEqual(['/chosen', null]);
});

test('the menus send every command to the page, and leave the clipboard to the system', async () => {
  const items = present(Menu.setApplicationMenu.mock.lastCall)[0].flatMap(({ submenu }) => submenu ?? []);
  for (const item of items) if (item.label !== undefined) item.click();
  await eventually(() => expect(page.execute.mock.calls.flat().toSorted()).toEqual(COMMAND_IDS.toSorted()));
  const roles = items.map(({ role }) => role);
  expect(roles).toEqual(expect.arrayContaining(['cut', 'copy', 'paste']));
  for (const role of ['undo', 'redo', 'selectAll']) expect(roles).not.toContain(role);
});

test('the window closes once its edits are kept, and asks once if they could not be', async () => {
  const close = cancellable();
  page.keepEdits.mockResolvedValueOnce(false).mockResolvedValueOnce(true);
  dialog.showMessageBox.mockResolvedValue({ response: 0 });
  window.emit('close', close);
  window.emit('close', close);
  await eventually(() => expect(dialog.showMessageBox).toHaveBeenCalled());
  expect(close.preventDefault).toHaveBeenCalledTimes(2);
  expect(window.destroy).not.toHaveBeenCalled();
  window.emit('close', close);
  await eventually(() => expect(window.destroy).toHaveBeenCalled());
  expect(dialog.showMessageBox).toHaveBeenCalledTimes(1);
});

test('a page that has crashed is reloaded if the user says so', async () => {
  dialog.showMessageBox.mockResolvedValue({ response: 0 });
  window.webContents.emit('render-process-gone');
  await eventually(() => expect(window.reload).toHaveBeenCalled());
  expect(window.destroy).not.toHaveBeenCalled();
});

test('a window that has hung can be closed anyway, which ends the app', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  page.keepEdits.mockReturnValue(new Promise(() => undefined));
  dialog.showMessageBox.mockResolvedValue({ response: 1 });
  window.emit('close', cancellable());
  await vi.advanceTimersByTimeAsync(3000);
  expect(dialog.showMessageBox).toHaveBeenCalledOnce();
  expect(window.destroy).toHaveBeenCalledOnce();
  app.quit.mockClear();
  app.emit('window-all-closed');
  expect(app.quit).toHaveBeenCalled();
});
