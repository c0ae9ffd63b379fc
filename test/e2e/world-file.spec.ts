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
