/** A test's own workbench: the built command serving a scratch folder, and the steps that tests share. */
import type { ChildProcess } from 'node:child_process';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { test as base, expect } from '@playwright/test';
import { addLag } from './lag.ts';

export class Workbench {
  private server: ChildProcess | undefined;
  readonly editor: Locator;
  readonly runStatus: Locator;
  readonly statusBar: Locator;

  constructor(
    readonly page: Page,
    readonly folder: string,
    private readonly stateFolder: string,
  ) {
    this.editor = page.locator('.monaco-editor .view-lines');
    this.runStatus = page.getByRole('status', { name: 'Run' });
    this.statusBar = page.getByRole('contentinfo');
  }

  /** Gives the address. */
  async serve(folder = this.folder): Promise<string> {
    mkdirSync(this.folder, { recursive: true });
    const server = spawn(process.execPath, ['out/cli/masterplan.js', 'serve', folder, '--port', '0'], {
      env: { ...process.env, MASTERPLAN_STATE_DIR: this.stateFolder },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    this.server = server;
    return String(await once(server.stdout, 'data')).trim();
  }

  async start(folder?: string): Promise<void> {
    await this.page.goto(await this.serve(folder));
  }

  async stopServer(signal?: NodeJS.Signals): Promise<void> {
    if (this.server?.kill(signal)) await once(this.server, 'exit');
  }

  /** As the system does when memory runs out. */
  killRunProcess(): void {
    const child = execFileSync('pgrep', ['-P', String(this.server?.pid)], { encoding: 'utf8' });
    process.kill(Number.parseInt(child), 'SIGKILL');
  }

  write(name: string, content: string | Buffer): void {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), content);
  }

  read(name: string, encoding: BufferEncoding = 'utf8'): string {
    return readFileSync(join(this.folder, name), encoding);
  }

  /** The unsaved text that has reached the state folder. */
  keptText(): string {
    return this.shelved('drafts');
  }

  /** All that is on one shelf of the state folder, as text. */
  shelved(shelf: 'drafts' | 'preferences'): string {
    const folder = join(this.stateFolder, shelf);
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
    return names.map((name) => readFileSync(join(folder, name), 'utf8')).join();
  }

  /** Picks the given subfolders one after the other, and opens the last. */
  async openFolder(...steps: string[]): Promise<void> {
    await this.page.getByRole('button', { name: 'Open folder' }).click();
    for (const name of steps) await this.page.getByRole('option', { name, exact: true }).click();
    await this.page.getByRole('option', { name: /^Open / }).click();
  }

  /** Starts on a folder that holds `files`, with the first of them open. */
  async startWith(files: Record<string, string | Buffer>): Promise<void> {
    for (const [name, content] of Object.entries(files)) this.write(name, content);
    await this.start();
    await this.openFolder();
    await this.openFile(Object.keys(files)[0] ?? '');
  }

  async openFile(name: string): Promise<void> {
    await this.page.getByRole('treeitem').getByText(name, { exact: true }).click();
    await expect(this.page.getByRole('tab', { name, selected: true })).toBeVisible();
  }

  /** The editor is there a frame before its lines are, and until then a click misses it. */
  async clickEditor(): Promise<void> {
    await expect(async () => {
      await this.page.locator('.monaco-editor').click();
      await expect(this.page.locator('.monaco-editor :focus')).toHaveCount(1, { timeout: 500 });
    }).toPass();
  }

  async append(text: string): Promise<void> {
    await this.clickEditor();
    await this.page.keyboard.press('ControlOrMeta+End');
    await this.page.keyboard.insertText(text);
  }

  async run(length?: string): Promise<void> {
    if (length !== undefined) await this.page.getByLabel('Run for').fill(length);
    await this.page.getByRole('button', { name: 'Run', exact: true }).click();
  }

  async command(title: string): Promise<void> {
    await this.page.keyboard.press('ControlOrMeta+Shift+P');
    await this.page.getByRole('combobox').fill(title);
    await this.page.getByRole('dialog').getByRole('option', { name: title, selected: true }).waitFor();
    await this.page.keyboard.press('Enter');
  }

  /** A line is one element until it is coloured, so a partial match could put the pointer anywhere on the line. */
  word(text: string): Locator {
    return this.editor.getByText(text, { exact: true }).first();
  }

  consoleLines(kind: string): Locator {
    return this.page.getByRole('log').locator(`[data-kind="${kind}"]`);
  }

  node(name: string): Locator {
    return this.page.locator(`.react-flow__node[data-id="${name}"]`);
  }
}

/** Any error in the page fails the test, a breach of the content security policy included. */
export const test = base.extend<{ workbench: Workbench }>({
  workbench: async ({ page }, provide, info) => {
    if (process.env.LAG_MS) await addLag(page, Number(process.env.LAG_MS));
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    page.on('console', (message) => {
      const isRetry = /^WebSocket (connection|is already in CLOSING)/.test(message.text());
      if (message.type() === 'error' && !isRetry) errors.push(message.text());
    });
    const workbench = new Workbench(page, info.outputPath('my plans'), info.outputPath('state'));
    await provide(workbench);
    // The page may still be loading a worker or a font, and would report the server's end as an error.
    page.removeAllListeners('console').removeAllListeners('pageerror');
    await workbench.stopServer();
    expect(errors).toEqual([]);
  },
});
