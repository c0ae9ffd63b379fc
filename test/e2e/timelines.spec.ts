import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const NAMES = ['timelines.replicode', 'classes.replicode', 'farm.world', 'masterplan.json'];
const FILES = Object.fromEntries(NAMES.map((name) => [name, readFileSync(`resources/examples/timelines/${name}`)]));

test('the Inspector shows a network and its timelines, and the World panel the farm', async ({ page, workbench }) => {
  await workbench.startWith(FILES);
  await workbench.run('5s');
  await expect(workbench.runStatus).toContainText('Finished');
  await workbench.node('nexi_mind').click();
  await page.getByRole('tab', { name: 'Inspector', exact: true }).click();
  const view = page.getByRole('region', { name: 'nexi_mind at the time cursor' });
  await expect(view.getByRole('columnheader', { name: 'eigentimeline 1' })).toBeVisible();
  await view.getByRole('button', { name: /^referee/ }).click();
  await expect(view).toContainText('It has kept first enabled from the start');
  await workbench.command('Show World');
  await expect(page.getByRole('group', { name: /A teacher leads the robots/ })).toBeVisible();
  await expectAccessible(page);
});
