import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const FOLDER = 'resources/examples/context-memory';
const NAMES = ['context-memory.replicode', 'classes.replicode', 'boxes.world', 'masterplan.json'];
const FILES = Object.fromEntries(NAMES.map((name) => [name, readFileSync(`${FOLDER}/${name}`)]));

test('the Inspector draws the context nodes, and the World panel the boxes', async ({ page, workbench }) => {
  await workbench.startWith(FILES);
  await workbench.run('20s');
  await expect(workbench.runStatus).toContainText('Finished');
  await workbench.node('memory').click();
  await page.getByRole('tab', { name: 'Inspector', exact: true }).click();
  const view = page.getByRole('region', { name: 'memory at the time cursor' });
  await expect(view).toContainText('24 nodes');
  await expect(view.getByRole('img')).toHaveAccessibleName(/red_\w+ × \w+ing × .+ → \w+ to \w+/);
  await expectAccessible(page);
  await workbench.command('Show World');
  await expect(page.getByRole('group', { name: /24 contexts rewarded/ })).toBeVisible();
});
