import { expect } from '@playwright/test';
import { gateTo, holdFrames } from './lag.ts';
import { test } from './workbench.ts';

const FILES = { 'a.replicode': 'first:(ent 1) |[]\n', 'b.replicode': 'second:(ent 1) |[]\n' };

test('keys that come before the next frame go where they were meant to', async ({ page, workbench }) => {
  await workbench.startWith(FILES);
  const release = await holdFrames(page);
  await workbench.openFile('b.replicode');
  await page.keyboard.insertText('; mine\n');
  await page.keyboard.press('ControlOrMeta+Shift+F');
  await page.keyboard.type('first');
  await page.keyboard.press('ControlOrMeta+Shift+P');
  await page.keyboard.type('Save All');
  await release();
  await page.keyboard.press('Enter');
  await expect.poll(() => workbench.read('b.replicode')).toBe(`; mine\n${FILES['b.replicode']}`);
  await expect(page.locator(':focus')).toHaveValue('first');
});

test('a file that opens late leaves the keyboard where the user has put it since', async ({ page, workbench }) => {
  const hold = await gateTo(page, 'b.replicode');
  await workbench.startWith(FILES);
  const field = page.locator('.graph-search input');
  await field.waitFor();
  const release = hold();
  await page.getByRole('treeitem').getByText('b.replicode').click();
  await field.fill('sec');
  release();
  await expect(workbench.editor).toContainText('second');
  const drawn = await holdFrames(page);
  await drawn();
  await page.keyboard.type('ond');
  await expect(field).toHaveValue('second');
});

test('Help that loads behind a dialog gets the keyboard only once that closes', async ({ page, workbench }) => {
  await workbench.startWith(FILES);
  let load!: () => void;
  const held = new Promise<void>((resolve) => (load = resolve));
  await page.route(/help-panel.*\.js/, (route) => held.then(() => route.continue()));
  await page.keyboard.press('F1');
  await page.keyboard.press('ControlOrMeta+Shift+P');
  await page.keyboard.type('Run');
  load();
  await page.locator('.help-panel').waitFor();
  await page.keyboard.type(' Tests');
  await expect(page.getByRole('dialog').getByRole('combobox')).toHaveValue('Run Tests');
  await page.keyboard.press('Escape');
  await expect(page.locator('.help-panel :focus')).toBeVisible();
});

test('a file that is restored late leaves an open menu alone', async ({ page, workbench }) => {
  const hold = await gateTo(page, '"restore');
  const row = (name: string) => page.getByRole('treeitem', { name });
  await workbench.startWith(FILES);
  await row('b.replicode').press('Delete');
  await page.keyboard.press('Enter');
  await expect(row('a.replicode')).toBeFocused();
  const release = hold();
  await page.getByRole('button', { name: 'Undo' }).click();
  await row('a.replicode').click({ button: 'right' });
  release();
  await expect(row('b.replicode')).toBeVisible();
  await page.getByRole('menuitem', { name: 'Delete File or Folder' }).click();
  await expect(page.getByRole('dialog')).toContainText('Delete a.replicode?');
});

for (const by of ['key', 'menu']) {
  test(`Delete by ${by} is for the row that the user is at, though another file opens`, async ({ page, workbench }) => {
    const hold = await gateTo(page, 'b.replicode');
    await workbench.startWith({ ...FILES, 'c.replicode': '' });
    const release = hold();
    await page.getByRole('treeitem', { name: 'b.replicode' }).press('Enter');
    await page.keyboard.press('ArrowDown');
    if (by === 'menu') await page.locator(':focus').click({ button: 'right' });
    release();
    await expect(workbench.editor).toContainText('second');
    await (by === 'menu' ? page.getByRole('menuitem', { name: /^Delete/ }).click() : page.keyboard.press('Delete'));
    await expect(page.getByRole('dialog')).toContainText('Delete c.replicode?');
  });
}

test('a panel with nothing in it yet takes the keyboard, and passes it to what comes', async ({ page, workbench }) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Ferry/ }).click();
  const editor = page.locator('.monaco-editor :focus');
  await expect(editor).toHaveCount(1);
  for (const [command, panel] of [
    ['Show Problems', 'Problems'],
    ['Show Memory', 'Memory'],
    ['Find in the Timeline', 'Timeline'],
  ] as const) {
    await workbench.command('Show Editor');
    await workbench.command(command);
    await page.keyboard.type('qz');
    await expect(page.getByRole('region', { name: panel, exact: true }).locator(':focus')).toHaveCount(1);
  }
  await page.keyboard.press('F5');
  await expect(page.locator('.timeline input[name="query"]')).toBeFocused();
  await expect(page.getByRole('tab', { name: 'ferry.replicode', exact: true })).toBeVisible();
});

test('what is typed while a file or Help loads does not go into the last file', async ({ page, workbench }) => {
  const hold = await gateTo(page, 'b.replicode');
  await page.route(/help-panel.*\.js/, () => undefined);
  await workbench.startWith(FILES);
  await page.keyboard.press('ControlOrMeta+p');
  await page.keyboard.type('b.rep');
  await page.getByRole('option', { name: 'b.replicode', selected: true }).waitFor();
  const release = hold();
  await page.keyboard.type('\nqz');
  release();
  await expect(workbench.editor).toContainText('second');
  await page.keyboard.press('F1');
  await page.keyboard.type('qz');
  await expect(page.getByRole('tab', { name: /^[ab]\.replicode$/ })).toHaveCount(2);
});

test("the keyboard comes back from a menu's dialog, and outlives a change of layout", async ({ page, workbench }) => {
  await workbench.startWith(FILES);
  const row = page.getByRole('treeitem', { name: 'b.replicode' });
  await row.click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'New File' }).click();
  await expect(page.getByLabel('Name', { exact: true })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(row).toBeFocused();
  await workbench.command('Reset Layout');
  await expect(page.getByRole('tree').locator(':focus')).toHaveCount(1);
});

test('a panel keeps the keyboard when its button goes, and Rename follows it to the editor', async ({
  page,
  workbench,
}) => {
  await workbench.startWith(FILES);
  await workbench.command('Show Drives');
  const panel = page.getByRole('region', { name: 'Drives', exact: true });
  await expect(panel.getByRole('button', { name: 'Run it' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(panel.getByRole('button', { name: 'Run it' })).toBeHidden();
  await expect(panel.locator(':focus')).toHaveCount(1);

  await page.getByRole('treeitem', { name: 'b.replicode' }).focus();
  await workbench.clickEditor();
  await workbench.command('Rename File or Folder');
  await expect(page.getByRole('dialog')).toContainText('Rename a.replicode');
  await page.keyboard.press('Escape');
  await workbench.command('Show Welcome Page');
  await expect(page.locator('.welcome :focus')).toHaveCount(1);
});
