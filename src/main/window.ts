import { setTimeout } from 'node:timers/promises';
import type { MessagePortMain } from 'electron';
import { app, BrowserWindow, dialog, Menu, MessageChannelMain } from 'electron';
import { join } from 'pathe';
import { ICON_FILE, PRELOAD_SCRIPT } from '../host/installation.ts';
import type { Platform, WindowPeer } from '../host/session/session.ts';
import { openSession } from '../host/session/session.ts';
import { PORT_GRANTED, PORT_REQUESTED } from '../protocol/contract.ts';
import type { Port } from '../protocol/rpc.ts';
import { PAGE_URL } from './app-scheme.ts';
import { buildMenu } from './menu.ts';
import { startUtilityProcess } from './utility-process.ts';

/** A window that has hung must still be closable. */
const KEEP_EDITS_TIMEOUT_MS = 3000;

export async function openWindow(): Promise<void> {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 560,
    icon: ICON_FILE,
    webPreferences: { preload: PRELOAD_SCRIPT, sandbox: true, contextIsolation: true, nodeIntegration: false },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => event.preventDefault());

  let page: WindowPeer | undefined;
  // The page asks once it listens, and again after a reload.
  webContents.ipc.on(PORT_REQUESTED, () => {
    const { port1, port2 } = new MessageChannelMain();
    page = openSession(messagePort(port1), desktop(window));
    webContents.postMessage(PORT_GRANTED, null, [port2]);
  });
  window.on('close', (event) => {
    event.preventDefault();
    void closeOnceEditsAreKept(window, page);
  });
  Menu.setApplicationMenu(buildMenu((command) => void page?.execute(command).catch(() => undefined)));
  await window.loadURL(PAGE_URL);
}

function messagePort(port: MessagePortMain): Port {
  return {
    post: (message) => port.postMessage(message),
    onMessage: (listener) => port.on('message', (event) => listener(event.data)).start(),
    onClose: (listener) => port.once('close', listener),
  };
}

function desktop(window: BrowserWindow): Platform {
  return {
    served: null,
    copiesFolder: join(app.getPath('documents'), 'Masterplans'),
    startRunProcess: startUtilityProcess,
    async chooseFolder() {
      const { filePaths } = await dialog.showOpenDialog(window, { properties: ['openDirectory', 'createDirectory'] });
      return filePaths[0] ?? null;
    },
  };
}

/** Unsaved text comes back at the next start, so the user is asked only if it could not be kept. */
async function closeOnceEditsAreKept(window: BrowserWindow, page: WindowPeer | undefined): Promise<void> {
  const kept = page?.keepEdits().catch(() => false) ?? true;
  if (!(await Promise.race([kept, setTimeout(KEEP_EDITS_TIMEOUT_MS, false)]))) {
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      message: 'Your latest edits could not be kept.',
      detail: 'If you close the window now, they are lost.',
      buttons: ['Keep Editing', 'Close Anyway'],
      defaultId: 0,
      cancelId: 0,
    });
    if (response === 0) return;
  }
  window.destroy();
}
