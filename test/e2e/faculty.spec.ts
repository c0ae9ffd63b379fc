import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const NAMES = ['curiosity.replicode', 'classes.replicode', 'table.world', 'masterplan.json'];
const FILES = Object.fromEntries(NAMES.map((name) => [name, readFileSync(`resources/examples/curiosity/${name}`)]));

test('the Inspector shows curiosity as it stood at the time cursor', async ({ page, workbench }) => {
  await workbench.startWith(FILES);
  await workbench.run('2s');
  await expect(workbench.runStatus).toContainText('Finished');
  await page.getByRole('option').getByText('explore', { exact: true }).click();
  await page.getByRole('tab', { name: 'Inspector', exact: true }).click();
  const view = page.getByRole('region', { name: 'explore at the time cursor' });
  await expect(view).toContainText('Exploring');
  await expect(view.getByRole('listitem').filter({ hasText: 'move' })).toContainText('known');
  await expectAccessible(page);
  await workbench.command('Seek to the Start');
  await expect(view).toContainText('move the time cursor on');
});
