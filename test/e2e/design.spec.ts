import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const NAMES = ['design.replicode', 'workshop.world', 'masterplan.json'];
const FILES = Object.fromEntries(NAMES.map((name) => [name, readFileSync(`resources/examples/design/${name}`)]));

test('the Inspector shows the four levels of a design', async ({ page, workbench }, info) => {
  await workbench.startWith(FILES);
  await workbench.run('10s');
  await expect(workbench.runStatus).toContainText('Finished');
  await workbench.node('designer').click();
  await page.getByRole('tab', { name: 'Inspector', exact: true }).click();
  const view = page.getByRole('region', { name: 'designer at the time cursor' });
  const level = (name: string) => view.getByRole('group', { name, exact: true });
  await expect(level('Surfaces').getByRole('img', { name: /^The networks of views/ })).toBeVisible();
  await expect(level('Objects').getByText('on a coil')).toHaveCount(2);
  await expect(level('Behaviour')).toContainText(/push .*impeded/);
  await expect(level('Function')).toContainText(
    'To achieve launch: push the red cylinder, and the yellow sphere moves 1.2 m',
  );
  await page.screenshot({ path: info.outputPath('design.png') });
  await expectAccessible(page);
});
