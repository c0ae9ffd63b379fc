import type { MessageBoxOptions, MessagePortMain } from 'electron';
import { app, BrowserWindow, dialog, Menu, MessageChannelMain } from 'electron';
import { delay } from 'es-toolkit';
import { join } from 'pathe';
import { ICON_FILE, PRELOAD_SCRIPT } from '../host/installation.ts';
import type { Platform, WindowPeer } from '../host/session/session.ts';
import { openSession } from '../host/session/session.ts';
import type { Opening } from '../protocol/contract.ts';
import { PORT_GRANTED, PORT_REQUESTED } from '../protocol/contract.ts';
import type { Port } from '../protocol/rpc.ts';
import { isOwnUrl, PAGE_URL } from './app-scheme.ts';
import { buildMenu } from './menu.ts';
import { openingOf } from './opening.ts';
import { startUtilityProcess } from './utility-process.ts';

/** A window that has hung must still be closable. */
const KEEP_EDITS_TIMEOUT_MS = 3000;

const UNKEPT: MessageBoxOptions = {
  message: 'Your latest edits could not be kept.',
  detail: 'If you close the window now, they are lost.',
  buttons: ['Keep Editing', 'Close Anyway'],
};

const CRASHED: MessageBoxOptions = {
  message: 'The window has stopped working.',
  detail: 'Unsaved text comes back when it opens again.',
  buttons: ['Reload', 'Close'],
};

/** The app's one window. */
export class Workbench {
  private readonly window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 560,
    icon: ICON_FILE,
    webPreferences: { preload: PRELOAD_SCRIPT, sandbox: true, contextIsolation: true, nodeIntegration: false },
  });
  /** Absent while the page loads. */
  private port: MessagePortMain | undefined;
  private page: WindowPeer | undefined;
  private readonly unopened: Opening[] = [];
  private isClosing = false;

  constructor() {
    const { window } = this;
    // The page asks once it listens, and again after a reload.
    window.webContents.ipc.on(PORT_REQUESTED, ({ senderFrame }) => {
      if (senderFrame?.parent === null && isOwnUrl(senderFrame.url)) this.connect();
    });
    window.webContents.on('render-process-gone', () => void this.offerReload());
    window.on('close', (event) => {
      event.preventDefault();
      if (!this.isClosing) void this.close();
    });
    Menu.setApplicationMenu(buildMenu((command) => void this.page?.execute(command).catch(() => undefined)));
    void window.loadURL(PAGE_URL);
  }

  /** Comes to the front, and shows these files and folders as soon as the page can. */
  open(paths: readonly string[]): void {
    const { window } = this;
    if (window.isDestroyed()) return;
    if (window.isMinimized()) window.restore();
    window.focus();
    for (const path of paths) {
      const opening = openingOf(path);
      if (opening) this.unopened.push(opening);
      else void dialog.showMessageBox(window, { type: 'warning', message: `There is no file or folder ${path}.` });
    }
    this.handOver();
  }

  private connect(): void {
    const { port1, port2 } = new MessageChannelMain();
    // After a reload, the earlier page's session must let go of its unsaved text before this one asks for it.
    this.port?.close();
    this.port = port1;
    const page = openSession(messagePort(port1), desktop(this.window));
    this.page = page;
    port1.once('close', () => {
      if (this.page === page) this.page = undefined;
    });
    this.window.webContents.postMessage(PORT_GRANTED, null, [port2]);
    this.handOver();
  }

  private handOver(): void {
    const { page } = this;
    if (page) for (const opening of this.unopened.splice(0)) page.open(opening).catch(() => undefined);
  }

  /** It asks first, because a page that crashes as it starts would otherwise reload without end. */
  private async offerReload(): Promise<void> {
    const { window } = this;
    if (window.isDestroyed()) return;
    if (await choosesToStay(window, CRASHED)) window.reload();
    else window.destroy();
  }

  private async close(): Promise<void> {
    this.isClosing = true;
    if (await mayClose(this.window, this.page)) this.window.destroy();
    this.isClosing = false;
  }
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
async function mayClose(window: BrowserWindow, page: WindowPeer | undefined): Promise<boolean> {
  const kept = page?.keepEdits().catch(() => false) ?? true;
  const isKept = await Promise.race([kept, delay(KEEP_EDITS_TIMEOUT_MS).then(() => false)]);
  return isKept || !(await choosesToStay(window, UNKEPT));
}

/** The first button keeps the window, and is the answer of both Enter and Escape. */
async function choosesToStay(window: BrowserWindow, question: MessageBoxOptions): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, { type: 'warning', defaultId: 0, cancelId: 0, ...question });
  return response === 0;
}
