import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect } from '@playwright/test';
import { CHATTERBOX } from '../workbench/masterplans.ts';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const partsOf = (page: Page) => ({
  ruler: page.getByRole('slider', { name: 'Time cursor' }),
  lanes: page.getByRole('tree', { name: 'Lanes' }),
  focused: page.getByRole('status', { name: 'Focused event' }),
  explanation: page.getByRole('region', { name: 'Explain' }),
});

test('the timeline seeks, zooms, finds and asks why, and the console follows', async ({ page, workbench }) => {
  const { ruler, lanes, focused, explanation } = partsOf(page);
  await workbench.start();
  await page.getByRole('button', { name: /^Greenhouse/ }).click();
  await expect(workbench.node('watering')).toBeVisible();
  await workbench.command('Show Timeline');
  await workbench.run();
  const moisture = lanes.getByRole('treeitem', { name: /^tomatoes moisture/ });
  await expect(ruler).toHaveAttribute('aria-valuetext', '1 s');
  await expect(moisture).toHaveText('tomatoes moisture 60');

  await ruler.getByText('200 ms').click({ position: { x: 15, y: 8 } });
  await expect(moisture).toHaveText('tomatoes moisture 45');
  await page.keyboard.press('PageUp');
  await expect(moisture).toHaveText('tomatoes moisture 40');
  await expect(workbench.statusBar).toContainText('Showing 300 ms');

  await lanes.focus();
  await page.keyboard.type('++');
  await expect(ruler).toContainText('350 ms');
  await page.keyboard.press('0');
  await expect(ruler).toContainText('800 ms');

  await page.keyboard.press('/');
  await expect(page.getByLabel('Find in the timeline')).toBeFocused();
  await page.keyboard.type('command water\n\n');
  await expect(focused).toHaveText('860 ms The command water(tomatoes, 20) was carried out.');
  await expect(page.getByText('2 of 2')).toBeVisible();
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowLeft');
  await expect(focused).toContainText('360 ms');
  await expectAccessible(page);

  const [tick, drive] = [await ruler.getByText('400 ms').boundingBox(), await lanes.boundingBox()];
  await page.mouse.move(tick!.x + 2, drive!.y + 9);
  await expect(page.getByRole('tooltip')).toContainText('The drive thirst was met.');
  await page.mouse.down();
  await page.mouse.up();
  await expect(explanation).toContainText('The drive thirst was met');

  const maximize = page.getByRole('button', { name: 'Maximize or restore Timeline' });
  await maximize.click();
  await expect(explanation).toBeHidden();
  await expect(async () => {
    const [later, top] = [await ruler.getByText('900 ms').boundingBox(), await lanes.boundingBox()];
    await page.mouse.click(later!.x + 2, top!.y + 9);
    await expect(focused).toContainText('900 ms The drive thirst was met.', { timeout: 1000 });
  }).toPass();
  await expect(explanation).toBeHidden();
  await maximize.click();
  await ruler.getByText('400 ms').click({ position: { x: 15, y: 8 } });

  await page.getByLabel('Filter lanes').fill('moist');
  await expect(lanes.getByRole('treeitem')).toHaveText([/^Facts/, /^tomatoes moisture/]);

  await workbench.command('Show Console');
  const [first, second] = [workbench.consoleLines('command').first(), workbench.consoleLines('command').last()];
  await expect(second).toHaveAttribute('data-later');
  await expect(first).not.toHaveAttribute('data-later');
  await first.getByRole('button', { name: 'Why', exact: true }).click();
  await expect(explanation).toContainText('act_on_world carried out water(tomatoes, 20)');
  await first.getByRole('button', { name: '360 ms' }).click();
  await page.getByRole('button', { name: /Showing 360 ms/ }).click();
  await expect(page.locator('[data-later]')).toHaveCount(0);
});

test('a failed drive offers Why not, in the console and in the timeline', async ({ page, workbench }) => {
  const { lanes, focused, explanation } = partsOf(page);
  const read = (name: string) => readFileSync(`resources/examples/greenhouse/${name}`, 'utf8');
  const names = ['greenhouse.replicode', 'classes.replicode', 'masterplan.json', 'soil.world'];
  // With no tap connected, no plan can water the bed.
  const files = names.map((name) => [name, read(name).replace(/^\(fact plumbing .*$/m, '')]);
  await workbench.startWith(Object.fromEntries(files));
  await workbench.run('600 ms');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(workbench.consoleLines('no-plan').getByRole('button', { name: 'Why not' })).toBeVisible();
  await workbench.consoleLines('drive-failed').getByRole('button', { name: 'Why not' }).click();
  await expect(explanation).toContainText('The drive thirst failed at 500 ms');

  await workbench.command('Show Timeline');
  await lanes.getByText('thirst').click();
  await page.getByLabel('Find in the timeline').fill('thirst failed');
  await page.keyboard.press('Enter');
  await expect(focused).toContainText('The drive thirst failed.');
  await expect(page.locator('.timeline').getByRole('button', { name: 'Why not' })).toBeVisible();
});

test('the console reads the recording past what it keeps, and when a stored one is opened', async ({
  page,
  workbench,
}) => {
  await workbench.startWith({ 'seed.replicode': CHATTERBOX });
  await workbench.run('1100 s');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(page.getByText(/earlier lines no longer kept/)).toBeVisible();
  await workbench.command('Seek to the Start');
  await expect(workbench.consoleLines('probe').first()).toHaveText('0 ms tick 0');
  await expect(workbench.consoleLines('probe').nth(1)).toHaveAttribute('data-later');

  await workbench.run('200 ms');
  await expect(workbench.consoleLines('end')).toHaveText('200 ms Finished');
  await workbench.command('Show Recordings');
  await page
    .getByRole('region', { name: 'Recordings' })
    .getByRole('button', { name: /Finished/ })
    .nth(1)
    .click();
  await workbench.command('Show Console');
  await expect(workbench.consoleLines('probe').last()).toContainText('tick 10999');
});
