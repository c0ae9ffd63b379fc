import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const filesOf = (folder: string, ...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, readFileSync(`${folder}/${name}`, 'utf8')]));
const GREENHOUSE = filesOf(
  'resources/examples/greenhouse',
  'greenhouse.replicode',
  'classes.replicode',
  'soil.world',
  'masterplan.json',
);
const TWO_DRIVES = filesOf('test/challenges/tasks', 'two-drives.replicode', 'classes.replicode', 'world.replicode');

test('a live threshold changes what the agent does, and Keep writes it', async ({ page, workbench }) => {
  await workbench.startWith(GREENHOUSE);
  await workbench.command('Show Thresholds');
  const row = page.getByRole('listitem', { name: 'act_thr of primary', exact: true });
  await expect(row.getByRole('slider')).toHaveValue('0.4');
  await page.getByRole('button', { name: 'Start paused' }).click();
  await expect(row).toContainText('0 cut');
  await row.getByRole('slider').press('End');
  await expect(row).toContainText(/\d cut: can_water, watering.*0 active/);
  await expectAccessible(page);
  await page.keyboard.press('F5');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(workbench.consoleLines('changed')).toContainText(['Set act_thr of primary to 1']);
  await expect(workbench.consoleLines('command')).toHaveCount(0);

  await row.getByRole('button', { name: 'Keep' }).click();
  await expect(workbench.editor).toContainText(/primary:\(std_grp\D+2\D+0\D+1\D+0/);
  await expect(row.getByRole('button', { name: 'Keep' })).toBeHidden();
  await expect(row.getByRole('slider')).toHaveValue('1');
  await workbench.clickEditor();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(row.getByRole('slider')).toHaveValue('0.4');
  await workbench.run();
  await expect(workbench.consoleLines('command').first()).toContainText('water');

  await page.getByLabel('Whose thresholds').selectOption('the system');
  await page.getByRole('slider', { name: 'mdl_inertia_cnt_thr' }).press('ArrowRight');
  await workbench.command('Keep All Moved Thresholds');
  await expect(workbench.editor).toContainText('"mdl_inertia_cnt_thr": 7');
});

test('a drive says why it won, and once it is muted the other is served', async ({ page, workbench }) => {
  await workbench.startWith(TWO_DRIVES);
  await workbench.command('Show Drives');
  await page.getByRole('button', { name: 'Run it' }).click();
  const [winner, loser] = [
    page.getByRole('listitem', { name: 'thriving' }),
    page.getByRole('listitem', { name: 'thrifty' }),
  ];
  await expect(winner).toContainText('Wants bed’s moisture to be 42');
  await expect(workbench.runStatus).toHaveText('Finished');
  const history = winner.getByRole('slider', { name: 'History' });
  await expect(history.locator('[data-state="pursued"]')).toHaveCount(1);
  await history.locator('[data-state="pursued"]').click();
  await expect(winner).toContainText('Wins over thrifty: it has a higher priority. Plan: water(bed, 32).');
  await expect(loser).toContainText('Yields to thriving');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Start paused' }).click();
  await expect(page.getByText('Changes reach the agent at once')).toBeVisible();
  await winner.getByRole('button', { name: 'Mute' }).click();
  await page.keyboard.press('F5');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(workbench.consoleLines('command').first()).toContainText('water [bed 10]');
  await expect(winner.locator('.drive-state')).toHaveText('muted');

  await winner.getByRole('button', { name: 'Unmute' }).click();
  await loser.getByRole('slider', { name: 'Priority' }).press('End');
  await workbench.run();
  await expect(workbench.consoleLines('changed')).toContainText(['The drive thrifty has the priority 1']);
  await expect(workbench.consoleLines('command').first()).toContainText('water [bed 10]');
});

test('End and Home select in a list of views that is longer than a page', async ({ page, workbench }) => {
  const view = '[[SYNC_ONCE now 0 forever primary nil]]';
  await workbench.startWith({
    'seed.replicode': Array.from({ length: 300 }, (_, i) => `e${i}:(ent 1) ${view}\n`).join(''),
  });
  await workbench.run();
  await expect(workbench.runStatus).toHaveText('Finished');
  await workbench.command('Show Memory');
  const list = page.getByRole('listbox', { name: 'Views in primary' });
  await list.press('End');
  await expect(list.getByRole('option', { selected: true })).toHaveAttribute('aria-posinset', /^30\d$/);
  await list.press('Home');
  await expect(list.getByRole('option', { selected: true })).toHaveAttribute('aria-posinset', '1');
});

test('Memory follows a seek, and leads to the source', async ({ page, workbench }) => {
  await workbench.startWith(GREENHOUSE);
  await workbench.run();
  await expect(workbench.runStatus).toHaveText('Finished');
  await workbench.command('Show Memory');
  const views = page.getByRole('listbox', { name: 'Views in primary' }).getByRole('option');
  await page.getByLabel('Filter the views').fill('expects');
  await expect(page.getByText('No view matches')).toBeVisible();
  await workbench.command('Show Drives');
  await page.getByRole('slider', { name: 'History of thirst' }).locator('[data-state="pursued"]').first().click();
  await workbench.command('Show Memory');
  await expect(views.filter({ hasText: 'expects tomatoes’ moisture to be 60' }).first()).toBeVisible();
  await page.getByLabel('Filter the views').fill('feel_thirst');
  await expect(views).toHaveCount(1);
  await views.click();
  await expect(workbench.editor).toContainText('feel_thirst:(pgm');
  await expect(page.getByRole('region', { name: 'Selected view' })).toContainText('(ipgm feel_thirst');
  await expectAccessible(page);
});
