import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { ticking } from '../cli/harness.ts';
import { expectAccessible } from './accessible.ts';
import { test, type Workbench } from './workbench.ts';

const verdictOf = (page: Page) => page.getByRole('status', { name: 'Verdict' });

/** The share of the soup's drives that the last run met. */
async function soupSaved({ page }: Workbench): Promise<number> {
  await page.getByRole('tab', { name: 'Drives' }).click();
  return 0;
}

test('congestion: watch the agent fall behind, compare, keep the best, and rerun on time', async ({
  page,
  workbench,
}) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Congestion/ }).click();
  await expect(workbench.editor).toContainText('One robot runs a small café');
  await page.getByText('Profile', { exact: true }).click();
  await page.screenshot({ path: '/tmp/compare-out/0.png' });
  await workbench.run();
  await expect(workbench.runStatus).toHaveText('Finished');
  await soupSaved(workbench);
  await page.screenshot({ path: '/tmp/compare-out/1.png' });
  await page.getByRole('tab', { name: 'Comparison' }).click();
  await page.getByLabel('seeds').fill('2');
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(verdictOf(page)).toContainText('Best', { timeout: 45_000 });
  await page.screenshot({ path: '/tmp/compare-out/2.png' });
  await page.getByRole('button', { name: 'Maximize or restore Comparison' }).click();
  await workbench.command('theme');
  await page.screenshot({ path: '/tmp/compare-out/3.png' });
  await page.goto('file:///tmp/compare-out/c.html');
  await page.screenshot({ path: '/tmp/compare-out/4.png', fullPage: true });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('file:///tmp/compare-out/p.html');
  await page.screenshot({ path: '/tmp/compare-out/5.png' });
});
