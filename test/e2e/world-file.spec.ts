import { expect } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

test('a world is checked and completed as it is typed, and runs unsaved', async ({ page, workbench }) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Greenhouse/ }).click();
  await workbench.openFile('soil.world');
  await workbench.append('at 100ms\n   print "Soil:" tomatoes.moi');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await page.keyboard.press('Control+Space');
  await expect(page.locator('.suggest-widget')).toContainText('moisture');
  await page.keyboard.press('Enter');
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
  await workbench.run();
  await expect(workbench.consoleLines('probe').first()).toContainText('Soil: 50');
  await workbench.command('Switch Between Light and Dark');
  await expectAccessible(page);
});

test('a world that nothing reads joins its project, from the disk or by its banner', async ({ page, workbench }) => {
  const manifest = { seed: 'agent.replicode' };
  await workbench.startWith({
    'wet.world': '',
    'dry.world': '',
    'agent.replicode': '',
    'masterplan.json': JSON.stringify(manifest),
  });
  const adopt = page.getByRole('button', { name: 'Make it the project’s world' });
  await expect(adopt).toBeVisible();
  workbench.write('masterplan.json', JSON.stringify({ ...manifest, world: 'wet.world' }));
  await expect(adopt).toBeHidden();
  await workbench.openFile('dry.world');
  await adopt.click();
  await expect(workbench.editor).toContainText('dry.world');
  await expect(workbench.statusBar).toContainText('0 errors');
});
