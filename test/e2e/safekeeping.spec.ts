import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test, Workbench } from './workbench.ts';

const SEED = '; <img src=x> [click](command:x) **bold**\nkiln:(ent 1) |[]\n(mk.val kiln essence kiln 1) |[]\n';

test('two windows that cannot save, and then die, lose neither text', async ({ page, context, workbench }) => {
  await workbench.startWith({ 'seed.replicode': SEED });
  await workbench.word('kiln').hover();
  const hover = page.locator('.monaco-hover:visible');
  await expect(hover).toContainText('<img src=x> [click](command:x) **bold**');
  await expect(hover.locator('.rendered-markdown').locator('img, a, strong')).toHaveCount(0);

  chmodSync(join(workbench.folder, 'seed.replicode'), 0o444);
  await workbench.append('; of the first');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByText('Cannot save seed.replicode: it is read-only.')).toBeVisible();
  await expect(page.getByRole('tab', { name: 'seed.replicode, unsaved' })).toBeVisible();

  const second = new Workbench(await context.newPage(), workbench.folder, '');
  await second.page.goto(page.url());
  await second.append('; of the second');
  await expect(second.editor).not.toContainText('of the first');
  await expect.poll(() => workbench.keptText()).toMatch(/first.*second|second.*first/);

  await workbench.stopServer('SIGKILL');
  await second.page.close();
  await page.goto('about:blank');
  await workbench.start();
  await expect(workbench.editor).toContainText('; of the second');
  await page.getByRole('tab', { name: 'seed-recovered-1.replicode, unsaved' }).click();
  await expect(workbench.editor).toContainText('; of the first');
  await page.getByRole('button', { name: 'Save it' }).click();
  await expect(page.getByRole('tab', { name: 'seed-recovered-1.replicode', exact: true })).toBeVisible();
  expect([workbench.read('seed.replicode'), workbench.read('seed-recovered-1.replicode')]).toEqual([
    SEED,
    `${SEED}; of the first`,
  ]);
});
