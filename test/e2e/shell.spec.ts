import { expect } from '@playwright/test';
import { greeting } from '../workbench/masterplans.ts';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ page, workbench }) => {
    await page.emulateMedia({ colorScheme });
    await workbench.start();
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('button', { name: /^Greenhouse/ }).click();
    await workbench.node('watering').click();
    await workbench.run();
    await expect(workbench.runStatus).toHaveText('Finished');
    await expect(page.locator('.card[data-lit]')).toHaveCount(0);
    await expectAccessible(page);
    await workbench.append('(mk.val oops moisture 0 1) |[]');
    await page.keyboard.press('F5');
    await expect(page.getByRole('region', { name: 'Problems' })).toContainText('oops');
    await expectAccessible(page);
    await page.keyboard.press('Shift+F1');
    await expectAccessible(page);
  });
}

test('a folder is opened, browsed and run without the mouse', async ({ page, workbench }) => {
  workbench.write('agents/seed.replicode', greeting('by keyboard'));
  await workbench.start();
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await workbench.command('Open Folder');
  await expect(page.getByRole('option', { name: 'agents' })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('tree')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Shift+e');
  await expect(page.getByRole('treeitem', { name: 'agents' })).toBeFocused();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('treeitem')).toHaveCount(2);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.locator('.monaco-editor.focused')).toBeVisible();
  await page.keyboard.press('F5');
  await expect(workbench.consoleLines('probe')).toContainText('by keyboard');
});

test('the layout and the theme are remembered by the next server', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': '' });
  await workbench.command('Switch Between Light and Dark');
  const problems = page.getByRole('tab', { name: 'Problems' });
  await problems.hover();
  await page.mouse.down();
  // A tab takes a drop only once it shows a place for it, and the move that starts the drag may not bring that.
  await expect(async () => {
    await page.getByRole('tab', { name: 'Graph' }).hover({ force: true });
    await expect(page.locator('.dv-drop-target-selection, .dv-drop-target-anchor')).toBeVisible({ timeout: 200 });
  }).toPass();
  await page.mouse.up();
  const isAtTop = async (): Promise<boolean> => ((await problems.boundingBox())?.y ?? Infinity) < 100;
  await expect.poll(isAtTop).toBe(true);
  // The layout is stored once it has settled, and then lists the two panels together.
  await expect.poll(() => workbench.shelved('preferences')).toMatch(/graph[^[\]{}]*problems|problems[^[\]{}]*graph/);
  await page.goto('about:blank');
  await workbench.stopServer();
  await workbench.start();
  await expect(page.getByRole('tab', { name: 'seed.replicode' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  expect(await isAtTop()).toBe(true);
  await workbench.command('Reset Layout');
  await expect.poll(isAtTop).toBe(false);
});

test('each preset layout keeps the editor, and F9 sets a breakpoint that follows a rename', async ({
  page,
  workbench,
}) => {
  await workbench.startWith({ 'seed.replicode': greeting('hello') });
  await page.keyboard.press('F9');
  await workbench.command('Use the Run Layout');
  await page.getByRole('tab', { name: 'Breakpoints' }).click();
  await expect(page.locator('.breakpoint-row')).toContainText('seed.replicode:1:1');
  await expect(workbench.editor).toContainText('hello');
  await workbench.command('Rename File or Folder');
  await page.keyboard.insertText('agent');
  await page.keyboard.press('Enter');
  await expect(page.locator('.breakpoint-row')).toContainText('agent.replicode:1:1');
  await page.getByRole('radio', { name: 'Author' }).click();
  await expect(page.getByRole('tree')).toBeVisible();
  await expect(page.locator('.monaco-editor .breakpoint-mark')).toHaveCount(1);
});
