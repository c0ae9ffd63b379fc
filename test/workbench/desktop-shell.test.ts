/** The desktop shell against a stand-in for Electron. test/e2e/desktop.spec.ts tries the real one where it exists. */
import { once } from 'node:events';
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { UTILITY_PROCESS_SCRIPT } from '../../src/host/installation.ts';
import type { HostApi, WindowApi } from '../../src/protocol/contract.ts';
import { PORT_REQUESTED } from '../../src/protocol/contract.ts';
import type { Port } from '../../src/protocol/rpc.ts';
import { connect } from '../../src/protocol/rpc.ts';
import type { BrowserWindow, MessagePortMain, UtilityProcess } from './electron-stand-in.ts';
import { dialog, Menu, protocol, utilityProcesses, windows } from './electron-stand-in.ts';
import { CHATTERBOX, FOR_HOURS_MS, greeting, requestFor } from './masterplans.ts';

vi.mock('electron', () => import('./electron-stand-in.ts'));

const page = {
  recordingStarted: vi.fn<WindowApi['recordingStarted']>(),
  runProgress: vi.fn<WindowApi['runProgress']>(),
  testProgress: vi.fn<WindowApi['testProgress']>(),
  runCompared: vi.fn(),
  pathChanged: vi.fn<WindowApi['pathChanged']>(),
  execute: vi.fn<WindowApi['execute']>(),
  keepEdits: vi.fn<WindowApi['keepEdits']>(),
};
let window: BrowserWindow;
let pagePort: MessagePortMain;
let host: HostApi;

function present<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error('It is not there yet.');
  return value;
}

beforeAll(async () => {
  await import('../../src/main/index.ts');
  window = await vi.waitFor(() => present(windows[0]));
});

/** Does what the page and the preload script do after each load. */
beforeEach(() => {
  window.webContents.ipc.emit(PORT_REQUESTED);
  const granted = present(window.webContents.postMessage.mock.lastCall?.[2][0]);
  const port: Port = {
    post: (message) => granted.postMessage(message),
    onMessage: (listener) => granted.on('message', (event) => listener(event.data)).start(),
    onClose: () => undefined,
  };
  pagePort = granted;
  host = connect<HostApi, WindowApi>(port, page);
  utilityProcesses.length = 0;
  for (const mock of [...Object.values(page), window.destroy, dialog.showMessageBox]) mock.mockReset();
  onTestFinished(() => granted.close());
});

async function endlessRun(): Promise<{ end: Promise<unknown>; child: UtilityProcess; pid: number }> {
  const end = host.run(requestFor(CHATTERBOX, FOR_HOURS_MS));
  await vi.waitFor(() => expect(page.runProgress).toHaveBeenCalled(), 20_000);
  const child = present(utilityProcesses[0]);
  return { end, child, pid: await vi.waitFor(() => present(child.pid)) };
}

test('the window is sandboxed, and gets its page from the app scheme under the policy', async () => {
  expect(window.options.webPreferences).toMatchObject({ sandbox: true, contextIsolation: true });
  const [, handle] = present(protocol.handle.mock.lastCall);
  const response = await handle(new Request(present(window.loadURL.mock.lastCall)[0]));
  expect(await response.text()).toMatch(/^file:.*\/out\/renderer\/index\.html$/);
  expect(response.headers.get('content-security-policy')).toContain("script-src 'self'");
  expect((await handle(new Request('app://workbench/..%2f..%2fpackage.json'))).status).toBe(403);
});

test('Run forks a utility process, and Stop ends it', async () => {
  const { end, child, pid } = await endlessRun();
  expect(utilityProcesses.map(({ script }) => script)).toEqual([UTILITY_PROCESS_SCRIPT]);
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
  await vi.waitFor(() => expect(present(utilityProcesses[0]).pid).toBeUndefined(), 5000);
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

test('Open Folder uses the native dialog, and the menu sends commands to the page', async () => {
  dialog.showOpenDialog.mockResolvedValueOnce({ filePaths: ['/chosen'] }).mockResolvedValueOnce({ filePaths: [] });
  expect([await host.chooseFolder(), await host.chooseFolder()]).toEqual(['/chosen', null]);
  const items = present(Menu.setApplicationMenu.mock.lastCall)[0].flatMap(({ submenu }) => submenu);
  present(items.find(({ label }) => label === 'Undo')).click();
  await vi.waitFor(() => expect(page.execute).toHaveBeenCalledWith('undo'));
});

test('the window closes once its edits are kept, and asks if they could not be', async () => {
  const close = { preventDefault: vi.fn<() => void>() };
  page.keepEdits.mockResolvedValueOnce(false).mockResolvedValueOnce(true);
  dialog.showMessageBox.mockResolvedValue({ response: 0 });
  window.emit('close', close);
  await vi.waitFor(() => expect(dialog.showMessageBox).toHaveBeenCalled());
  expect(close.preventDefault).toHaveBeenCalled();
  expect(window.destroy).not.toHaveBeenCalled();
  window.emit('close', close);
  await vi.waitFor(() => expect(window.destroy).toHaveBeenCalled());
  expect(dialog.showMessageBox).toHaveBeenCalledTimes(1);
});
