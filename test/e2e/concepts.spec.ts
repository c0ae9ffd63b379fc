import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const FOLDER = 'resources/examples/concepts';
const NAMES = ['concepts.replicode', 'house.world', 'masterplan.json'];
const FILES = Object.fromEntries(NAMES.map((name) => [name, readFileSync(`${FOLDER}/${name}`)]));

test('the Inspector shows the prototypes, the procedures and the map', async ({ page, workbench }, info) => {
  await workbench.startWith(FILES);
  await workbench.run('28s');
  await expect(workbench.runStatus).toContainText('Finished');
  await workbench.node('mind').click();
  await page.getByRole('tab', { name: 'Inspector', exact: true }).click();
  await page.getByRole('button', { name: 'Maximize or restore Inspector' }).click();
  const view = page.getByRole('region', { name: 'mind at the time cursor' });
  await expect(view.getByRole('cell', { name: 'stills hunger' })).toHaveCount(2);
  await expect(view.getByRole('list', { name: 'Procedures' })).toContainText(/grasp → reach .* → throw at/);
  await expect(view.getByRole('img', { name: /^A map of \d+ place/ })).toBeVisible();
  await page.screenshot({ path: info.outputPath('concepts.png') });
  await expectAccessible(page);
});
