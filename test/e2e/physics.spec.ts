import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const FILES = ['playground.replicode', 'playground.world', 'masterplan.json'];

test('a physical world is drawn, and the user moves things and acts in it', async ({ page, workbench }) => {
  await workbench.startWith(
    Object.fromEntries(FILES.map((name) => [name, readFileSync(`test/physics/playground/${name}`)])),
  );
  await page.getByRole('tab', { name: 'World', exact: true }).click();
  const panel = page.locator('.world');
  await panel.getByRole('button', { name: 'Start paused' }).click();
  const picture = panel.getByRole('application', { name: /^The agent sees \d+ of 20 bodies/ });
  const thing = panel.getByRole('combobox', { name: 'Thing' });

  await thing.selectOption('stopper');
  await panel.getByRole('button', { name: 'Grasp' }).click();
  await expect(panel.getByRole('button', { name: 'Release' })).toBeVisible();
  await thing.selectOption('ball');
  await picture.press('Alt+ArrowRight');
  await expectAccessible(page);
  await panel.getByRole('radio', { name: 'Things' }).click();
  await panel.getByRole('searchbox').fill('ball position');
  await expect(panel.getByRole('option')).toHaveText([/\(1\.1, 0\.05, /]);

  await page.evaluate(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await panel.getByRole('radio', { name: 'Space' }).click();
  await expect(panel).toContainText('This picture needs WebGL 2');
});
