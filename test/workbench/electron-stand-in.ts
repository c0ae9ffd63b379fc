/**
 * Stands in for the `electron` module, as far as src/main uses it. It keeps to Electron's documented quirks: a port is
 * silent until it is started, and a utility process has no `pid`, and cannot be killed, before it has spawned.
 * Its utility processes are real ones, running the built entry script.
 */
import type { ChildProcess } from 'node:child_process';
import { fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { tmpdir } from 'node:os';
import type { BrowserWindowConstructorOptions, MenuItemConstructorOptions } from 'electron';
import { vi } from 'vitest';

/** In a utility process, messages arrive wrapped in an event. */
const PARENT_PORT = `process.parentPort = {
  postMessage: (message) => process.send(message),
  on: (name, listener) => process.on(name, (data) => listener({ data, ports: [] })),
};`;

export class UtilityProcess extends EventEmitter {
  pid: number | undefined;
  private readonly child: ChildProcess;

  constructor(readonly script: string) {
    super();
    this.child = fork(script, { execArgv: ['--import', `data:text/javascript,${encodeURIComponent(PARENT_PORT)}`] });
    this.child.on('message', (message) => this.emit('message', message)).on('error', () => undefined);
    this.child.once('exit', (code) => this.become(undefined, 'exit', code));
    setTimeout(() => this.become(this.child.pid, 'spawn'), 50);
  }

  postMessage(message: string): void {
    this.child.send(message);
  }

  kill(): boolean {
    return this.pid !== undefined && this.child.kill('SIGTERM');
  }

  private become(pid: number | undefined, event: string, code?: number | null): void {
    this.pid = pid;
    this.emit(event, code);
  }
}

export class MessagePortMain extends EventEmitter {
  other: MessagePortMain | undefined;
  private release: () => void = () => undefined;
  readonly started = new Promise<void>((resolve) => (this.release = resolve));

  start(): void {
    this.release();
  }

  postMessage(data: string): void {
    void this.other?.started.then(() => this.other?.emit('message', { data, ports: [] }));
  }

  close(): void {
    this.other?.emit('close');
  }
}

export class MessageChannelMain {
  readonly port1 = new MessagePortMain();
  readonly port2 = new MessagePortMain();

  constructor() {
    this.port1.other = this.port2;
    this.port2.other = this.port1;
  }
}

export const windows: BrowserWindow[] = [];
export const utilityProcesses: UtilityProcess[] = [];

export class BrowserWindow extends EventEmitter {
  readonly loadURL = vi.fn(async (_url: string) => undefined);
  readonly destroy = vi.fn<() => void>();
  readonly reload = vi.fn<() => void>();
  readonly focus = vi.fn<() => void>();
  readonly restore = vi.fn<() => void>();
  readonly isMinimized = vi.fn(() => false);
  readonly isDestroyed = vi.fn(() => false);
  readonly webContents = Object.assign(new EventEmitter(), {
    ipc: new EventEmitter(),
    setWindowOpenHandler: vi.fn<(handler: () => unknown) => void>(),
    postMessage: vi.fn<(channel: string, message: null, ports: MessagePortMain[]) => void>(),
  });

  constructor(readonly options: BrowserWindowConstructorOptions) {
    super();
    if (!isReady) throw new Error('Cannot create BrowserWindow before app is ready');
    windows.push(this);
    app.emit('web-contents-created', {}, this.webContents);
  }
}

export const utilityProcess = {
  fork(script: string): UtilityProcess {
    const child = new UtilityProcess(script);
    utilityProcesses.push(child);
    return child;
  },
};

let isReady = false;

export const app = Object.assign(new EventEmitter(), {
  isPackaged: true,
  whenReady: async (): Promise<unknown> => once(app, 'ready'),
  getPath: tmpdir,
  quit: vi.fn<() => void>(),
  requestSingleInstanceLock: vi.fn((_data: unknown) => true),
});
app.once('ready', () => (isReady = true));

type Answer = (isGranted: boolean) => void;

export const session = {
  defaultSession: {
    setPermissionCheckHandler:
      vi.fn<(handler: (contents: null, permission: string, origin: string) => boolean) => void>(),
    setPermissionRequestHandler:
      vi.fn<(handler: (contents: null, permission: string, answer: Answer, details: object) => void) => void>(),
    setSpellCheckerEnabled: vi.fn<(isOn: boolean) => void>(),
  },
};

export const protocol = {
  registerSchemesAsPrivileged: vi.fn<() => void>(),
  handle: vi.fn<(scheme: string, handler: (request: Request) => Promise<Response>) => void>(),
};

export const dialog = {
  showOpenDialog: vi.fn<() => Promise<{ filePaths: string[] }>>(),
  showMessageBox: vi.fn<(window: BrowserWindow, options: { message: string }) => Promise<{ response: number }>>(),
};

export const Menu = {
  buildFromTemplate: (template: MenuItemConstructorOptions[]): MenuItemConstructorOptions[] => template,
  setApplicationMenu: vi.fn<(menu: { submenu: { label?: string; role?: string; click(): void }[] }[]) => void>(),
};
