import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const TICKING = `tick:(pgm [] [] [] [(prb [1 "print" "tick" []])] 1) |[]
(ipgm tick [] RUN_ALWAYS 100ms VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]
`;

const verdictOf = (page: Page) => page.getByRole('status', { name: 'Verdict' });
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

test('congestion: watch it fall behind, compare, keep the best, and rerun on time', async ({ page, workbench }) => {
  const readings = page.getByRole('list', { name: 'Readings at the cursor' }).getByRole('listitem');
  const soup = page.getByRole('slider', { name: 'History of stir_soup' });
  await workbench.start();
  await page.getByRole('button', { name: /^Congestion/ }).click();
  await expect(workbench.editor).toContainText('One robot runs a small café');
  await page.getByText('Profile', { exact: true }).click();

  // The run ends in the middle of the rush, and the panels show its end.
  await workbench.run('5 s');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(readings.filter({ hasText: 'Time ahead' })).toContainText(/-\d/);
  await page.getByRole('tab', { name: 'Drives' }).click();
  await expect(soup.locator('[data-state="failed"]').first()).toBeAttached();

  await page.getByRole('tab', { name: 'Comparison' }).click();
  await page.getByLabel('seeds').fill('2');
  await button(page, 'Compare').click();
  await expect(verdictOf(page)).toContainText(/Best: (drives:2|controller)\./, { timeout: 200_000 });
  await expect(page.getByRole('row', { name: /^none/ })).toContainText('in use');
  await expectAccessible(page);
  await button(page, 'Show plot').click();
  await page.getByLabel('What is saved').selectOption('Mean lateness saved');
  await expect(page.getByRole('img', { name: /against mean lateness saved/ })).toContainText('controller');
  await page.locator('[data-row="horizon:2"]').click();
  await expect(button(page, 'Keep horizon:2')).toBeVisible();
  await button(page, 'Show table').click();
  await page.getByRole('radio', { name: /best/ }).check();

  await button(page, /^Keep/).click();
  await expect(page.getByRole('row', { name: /best/ })).toContainText('in use');
  await expect(verdictOf(page)).not.toContainText('changed');
  await expect.poll(() => workbench.read('congestion/masterplan.json')).toMatch(/"countermeasures"|"meta_controller"/);
  expect(readFileSync('resources/examples/congestion/masterplan.json', 'utf8')).not.toMatch(/"drives"/);

  await workbench.run('5 s');
  await expect(page.getByRole('status', { name: 'Latest countermeasure' })).toContainText('drives');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(readings.filter({ hasText: 'Time ahead' })).toContainText(/ahead \d/);
  await page.getByRole('tab', { name: 'Drives' }).click();
  await expect(soup.locator('[data-state="met"]').first()).toBeAttached();
  await expect(soup.locator('[data-state="failed"]')).toHaveCount(0);
});

test('a comparison is of the unsaved text, can be cancelled, and is kept in one step', async ({ page, workbench }) => {
  await workbench.startWith({ 'a.replicode': '; Nothing yet.\n' });
  await workbench.append(TICKING);
  await page.getByLabel('Run for').fill('9999 h');
  await workbench.command('Compare Countermeasures');
  await button(page, 'Cancel').click();
  await expect(verdictOf(page)).toContainText('Stopped before the end');

  await page.getByLabel('Run for').fill('1 s');
  await button(page, 'Compare').click();
  await expect(verdictOf(page)).toContainText(/Best: none\..*budgeted clock/);
  await page.getByRole('radio', { name: 'controller' }).check();
  await workbench.command('Run with the Chosen');
  await expect(workbench.consoleLines('probe').first()).toContainText('tick');

  await workbench.command('Keep the Chosen');
  await button(page, 'Create and keep').click();
  await expect(page.getByRole('row', { name: /^controller/ })).toContainText('in use');
  await expect(workbench.editor).toContainText('budgeted');
  await workbench.editor.click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(workbench.editor).toContainText(/"settings":\s\{\}/);
  await expect(verdictOf(page)).toContainText('The text has changed since');
});
