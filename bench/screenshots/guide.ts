/** The steps that tours are made of. */
import { expect, type Page } from '@playwright/test';
import { COMMANDS, type CommandId } from '../../src/protocol/commands.ts';
import { PANELS, type PanelId } from '../../src/renderer/shell/presets.ts';
import type { Workbench } from '../../test/e2e/workbench.ts';
import { photograph } from './camera.ts';

const LONGEST_RUN_MS = 180_000;

export class Guide {
  readonly page: Page;
  readonly faults: string[] = [];
  readonly seen = new Set<PanelId>();

  constructor(
    readonly workbench: Workbench,
    private readonly folder: string,
    private readonly tour: string,
  ) {
    this.page = workbench.page;
    this.page.on('pageerror', (error) => this.faults.push(`${tour}: ${error.message}`));
  }

  async command(...commands: CommandId[]): Promise<void> {
    for (const command of commands) await this.workbench.command(COMMANDS[command].title);
  }

  async openExample(title: string): Promise<void> {
    if (this.page.url() === 'about:blank') await this.workbench.start();
    else if (await this.workbench.statusBar.isVisible()) await this.command('welcome');
    await this.page.getByRole('button', { name: new RegExp(`^${title}`) }).click();
    await this.workbench.editor.waitFor();
  }

  async run(length?: string): Promise<void> {
    await this.workbench.run(length);
    await expect(this.workbench.runStatus).toHaveText('Finished', { timeout: LONGEST_RUN_MS });
  }

  async shoot(name: string, subject = 'body'): Promise<void> {
    this.faults.push(...(await photograph(this.page, this.folder, `${this.tour}-${name}`, subject)));
  }

  /** Brings the panels, which must be in different areas, to the front, and takes them in one picture. */
  async panels(ids: readonly PanelId[], name = ids.join('-')): Promise<void> {
    for (const id of ids) await this.show(id);
    await this.shoot(name, ids.map((id) => `.dv-groupview[aria-label="${PANELS[id].title}"]`).join());
  }

  async show(id: PanelId): Promise<void> {
    await this.workbench.command(id === 'search' ? COMMANDS.search.title : `Show ${PANELS[id].title}`);
    this.seen.add(id);
  }

  /** Takes the dialog that each command opens, and closes it. */
  async dialogs(...commands: CommandId[]): Promise<void> {
    for (const command of commands) {
      await this.command(command);
      await this.popup(command);
    }
  }

  async popup(name: string, subject = '.dialog'): Promise<void> {
    await this.page.locator(subject).waitFor();
    await this.shoot(name, subject);
    await this.page.keyboard.press('Escape');
    await this.page.locator(subject).waitFor({ state: 'hidden' });
  }
}
