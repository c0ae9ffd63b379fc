import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { expect } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const probing = (name: string, period: string) => `${name}:(pgm [] [] [] [(prb [1 "print" "${name}" []])] 1) |[]
(ipgm ${name} [] RUN_ALWAYS ${period} VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]
`;

const rowsOf = (page: Page): Locator => page.getByRole('list', { name: 'Recorded runs' }).getByRole('listitem');
const bannerOf = (page: Page): Locator => page.getByRole('region', { name: 'Past run' });

async function choose(row: Locator, name: string): Promise<void> {
  await row.getByRole('button', { name: 'More' }).click();
  await row.page().getByRole('menuitem', { name }).click();
}

test('a run whose process was killed reopens and replays, also after the server restarts', async ({
  page,
  workbench,
}) => {
  await workbench.startWith({ 'seed.replicode': probing('tick', '100ms') });
  await page.getByRole('button', { name: /instant/ }).click();
  await page.getByRole('menuitemradio', { name: '1×', exact: true }).click();
  await workbench.run('1 h');
  await expect(workbench.consoleLines('probe').nth(1)).toBeVisible();
  workbench.killRunProcess();
  await workbench.command('Show Recordings');
  await expect(rowsOf(page)).toHaveText([/Killed/]);

  await page.goto('about:blank');
  await workbench.stopServer('SIGKILL');
  await workbench.start();
  await expect(workbench.editor).toContainText('tick');
  await workbench.command('Show Recordings');
  await rowsOf(page)
    .getByRole('button', { name: /Killed/ })
    .click();
  await expect(bannerOf(page)).toContainText(/Past run: seed.replicode .*, killed at [1-9].* has not changed since/);
  await choose(rowsOf(page), 'Verify replay');
  await expect(page.getByText(/The replay is exact: [1-9]/)).toBeVisible();

  await workbench.command('Show Welcome Page');
  await expect(bannerOf(page)).toBeHidden();
});

test('after an edit, two runs compare from their first difference, and the old text can be seen', async ({
  page,
  workbench,
}) => {
  await workbench.startWith({ 'seed.replicode': probing('tick', '100ms') });
  await workbench.run('1 s');
  await expect(workbench.runStatus).toContainText('Finished');
  await workbench.append(probing('tock', '450ms'));
  await workbench.run();
  await expect(workbench.consoleLines('probe').filter({ hasText: 'tock' }).last()).toBeAttached();
  await workbench.command('Show Recordings');
  await expect(rowsOf(page)).toHaveText([/Finished/, /Finished/]);
  await rowsOf(page).first().getByRole('button', { name: 'Compare with the previous run' }).click();
  await expect(page.getByText(/First difference at 450 ms/)).toBeVisible();
  await expect(page.getByRole('group', { name: 'Recordings' })).toBeFocused();
  const added = page.getByRole('option', { name: '450 ms + probe tock' });
  await added.click();
  await expect(added).toHaveAttribute('aria-selected', 'true');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Back to the runs' }).click();
  await rowsOf(page)
    .last()
    .getByRole('button', { name: /Finished/ })
    .click();
  await expect(bannerOf(page)).toContainText('seed.replicode has changed since');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Show what changed' }).click();
  await expect(page.getByRole('dialog').locator('.editor.modified')).toContainText('tock');
  await expect(page.getByRole('dialog').locator('.editor.original')).not.toContainText('tock');
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();

  await choose(rowsOf(page).last(), 'Delete');
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(rowsOf(page)).toHaveCount(1);
  await expect(bannerOf(page)).toBeHidden();
});

test('a run is exported without replacing a file, and saved to be opened from the tree', async ({
  page,
  workbench,
}) => {
  await workbench.startWith({ 'seed.replicode': probing('tick', '100ms'), 'mine.csv': 'mine', 'empty.mprun': '' });
  await workbench.run('1 s');
  await expect(workbench.runStatus).toContainText('Finished');
  const submit = async (name: string) => {
    await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill(name);
    await page.keyboard.press('Enter');
  };
  await workbench.command('Export Recording');
  await page.getByRole('radio', { name: /CSV/ }).check();
  await submit('mine');
  await expect(page.getByText('Cannot export it: mine.csv already exists.')).toBeVisible();
  await submit('events');
  await expect(page.getByText('Exported to events.csv.')).toBeVisible();
  expect(workbench.read('events.csv')).toMatch(/^seq,at_us[^]*probe/);
  expect(workbench.read('mine.csv')).toBe('mine');

  await workbench.command('Export Recording');
  await page.getByRole('radio', { name: /Visualizer/ }).check();
  await submit('shown');
  await expect(page.getByText('Exported to shown.')).toBeVisible();
  expect(workbench.read('shown/decompiled_objects.txt')).toContain('tick:(pgm');
  expect(existsSync(join(workbench.folder, 'shown/runtime_out.txt'))).toBe(true);

  await workbench.command('Save Recording As');
  await submit('kept');
  await page.getByRole('treeitem', { name: 'kept.mprun' }).click();
  await expect(bannerOf(page)).toContainText('finished at 1 s');
  await page.getByRole('treeitem', { name: 'empty.mprun' }).click();
  await workbench.command('Show Memory');
  await expect(page.getByText('This run cannot be shown: it holds no run.')).toBeVisible();
  await page.getByRole('button', { name: 'Back to the latest run' }).click();
  await expect(bannerOf(page)).toBeHidden();
});
