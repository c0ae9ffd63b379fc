import { expect } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const FILES = {
  'yard.replicode': 'cart:(ent 1) |[]\n',
  'yard.world': `state
   cart.position (vec2 0 0)   cart.fuel 9
   post.position (vec2 10 10)
sense cart.position
on move [cart By:]
   add cart.position.x By
`,
  'masterplan.json': JSON.stringify({ seed: 'yard.replicode', world: 'yard.world', settings: { run_time: 1000 } }),
};

test('the user disturbs a world and acts in it, and can look back', async ({ page, workbench }) => {
  await workbench.startWith(FILES);
  await page.getByRole('tab', { name: 'World', exact: true }).click();
  const panel = page.locator('.world');
  await panel.getByRole('button', { name: 'Start paused' }).click();
  const fuel = panel.getByRole('option', { name: /fuel/ });
  await expect(fuel).toContainText('9 hidden');
  await fuel.dblclick();
  await page.keyboard.type('4\n');
  await expect(fuel).toContainText('4 hidden');

  await panel.getByRole('button', { name: 'Act in the agent’s place' }).click();
  await expect(panel.getByLabel('Command', { exact: true })).toBeFocused();
  await panel.getByLabel('Command').selectOption('move');
  await panel.getByLabel('Arguments').fill('cart 3');
  await page.keyboard.press('Enter');
  await expect(panel.getByRole('option', { name: /cart position/ })).toContainText('(3, 0)sensed (0, 0)');

  await panel.getByRole('radio', { name: 'Plan' }).click();
  await panel.getByRole('button', { name: /^cart at 3, 0/ }).press('ArrowUp');
  await expect(panel.getByRole('button', { name: /^cart at 3, 1/ })).toBeVisible();
  await expectAccessible(page);
  await panel.getByRole('slider').press('Home');
  await expect(panel.getByRole('button', { name: /^cart at 0, 0/ })).toBeVisible();
});
