import { expect } from '@playwright/test';
import { gateTo } from './lag.ts';
import { test } from './workbench.ts';

test('a name that is typed before the files are listed still picks its file', async ({ page, workbench }) => {
  const hold = await gateTo(page, 'findFiles');
  const release = hold();
  await workbench.startWith({
    'a.replicode': 'first:(ent 1) |[]\n',
    'zoo/keeper.replicode': 'keeper:(ent 1) |[]\n',
    'masterplan.json': '{ "seed": "a.replicode" }',
  });
  await expect(workbench.editor).toContainText('first');
  await page.keyboard.press('ControlOrMeta+p');
  await page.getByRole('dialog').getByRole('combobox').fill('kee');
  await expect(page.getByText('Nothing matches.')).toBeHidden();
  release();
  await expect(page.getByRole('option', { name: /keeper/, selected: true })).toBeVisible();
  await page.keyboard.type('per');
  await expect(page.getByRole('dialog').getByRole('combobox')).toHaveValue('keeper');
  await page.keyboard.press('Enter');
  await expect(workbench.editor).toContainText('keeper');
});

test('the palette gains the commands of a project that opens behind it', async ({ page, workbench }) => {
  const hold = await gateTo(page);
  await workbench.start();
  const crane = page.getByRole('button', { name: /^Crane/ });
  await crane.waitFor();
  const release = hold();
  await crane.click();
  await page.keyboard.press('ControlOrMeta+Shift+P');
  await page.getByRole('dialog').getByRole('combobox').fill('Show Learned');
  await expect(page.getByText('Nothing matches.')).toBeVisible();
  release();
  await expect(page.getByRole('option', { name: 'Show Learned', selected: true })).toBeVisible();
});
