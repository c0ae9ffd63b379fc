import type { Page } from '@playwright/test';
import { expect } from '@playwright/test';
import { CHATTERBOX } from '../workbench/masterplans.ts';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

async function clickGutter(page: Page, line: number): Promise<void> {
  const box = await page.locator('.line-numbers', { hasText: new RegExp(`^${line}$`) }).boundingBox();
  await page.mouse.click(box!.x - 8, box!.y + 10);
}

async function replaceText(page: Page, old: string, text: string): Promise<void> {
  await page.keyboard.press('ControlOrMeta+1');
  await expect(page.locator('.monaco-editor.focused')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+f');
  await page.getByRole('textbox', { name: 'Find', exact: true }).fill(old);
  await expect(page.locator('.matchesCount')).toHaveText('1 of 1');
  await page.keyboard.press('Escape');
  await page.keyboard.insertText(text);
}

test('a breakpoint shows its bindings, follows edits and is there after a reload', async ({ page, workbench }) => {
  const panel = page.getByRole('region', { name: 'Breakpoints' });
  await workbench.startWith({ 'seed.replicode': CHATTERBOX });
  await clickGutter(page, 5);
  await page.keyboard.press('F5');
  await expect(panel).toContainText('Paused on a breakpoint at 0 ms');
  await expect(panel.getByRole('row')).toHaveText(['Count0']);
  await expect(page.locator('.paused-line')).toHaveCount(1);
  await replaceText(page, 'clock:(ent', '; One\n; Two\nclock:(ent');
  await expect(panel.getByRole('listitem').filter({ hasText: 'chatter' })).toContainText('seed.replicode:6:1');
  await page.keyboard.press('F5');
  await expect(panel.getByRole('row')).toHaveText(['Count1']);
  await expect(panel.getByRole('list', { name: 'From' })).toHaveText('(mk.val clock ticks 1)');
  await expectAccessible(page);

  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => workbench.read('seed.replicode')).toContain('; Two');
  await page.reload();
  await expect(page.locator('.monaco-editor .breakpoint-mark')).toHaveCount(1);
  await page.keyboard.press('F5');
  await expect(workbench.runStatus).toHaveText('Paused');
  await panel.getByRole('button', { name: 'Remove the breakpoint on chatter' }).click();
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(workbench.runStatus).toHaveText('Finished');
});

test('a breakpoint holds when its file is renamed during the run', async ({ page, workbench }) => {
  const panel = page.getByRole('region', { name: 'Breakpoints' });
  await workbench.startWith({ 'seed.replicode': CHATTERBOX });
  await clickGutter(page, 5);
  await page.keyboard.press('F5');
  await expect(panel.getByRole('row')).toHaveText(['Count0']);
  await workbench.command('Rename File or Folder');
  await page.keyboard.insertText('agent');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('F5');
  await expect(panel.getByRole('row')).toHaveText(['Count1']);
  await expect(panel.getByRole('article')).toContainText('agent.replicode:4');
  await expect(page.locator('.paused-line')).toHaveCount(1);
});

test('a pause on what is learned shows it in words, and as it would be written', async ({ page, workbench }) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Crane/ }).click();
  await workbench.command('Show Breakpoints');
  await page.getByLabel('A model is learned').check();
  await workbench.run();
  const hit = page.getByRole('article').filter({ hasText: 'After slew' }).first();
  await expect(hit.getByRole('list', { name: 'Result' })).toHaveText(/\(mdl .*\n +\(fact \(cmd slew/);
});

test('an example is stepped, given a fact by hand, and takes an edited model', async ({ page, workbench }) => {
  const panel = page.getByRole('region', { name: 'Breakpoints' });
  await workbench.start();
  await page.getByRole('button', { name: /^Greenhouse/ }).click();
  await page.getByRole('radio', { name: 'Run' }).click();
  await expect(workbench.node('watering')).toBeVisible();
  await page.keyboard.press('F11');
  await expect(panel.getByRole('article')).toContainText('can_water matched');
  await page.keyboard.press('F10');
  await expect(panel).toContainText('Paused after a step at 100 ms');

  await page.keyboard.press('Alt+i');
  await page.getByRole('textbox', { name: 'Replicode' }).fill('(mk.val tomatos moisture 77)');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('"tomatos"');
  await expectAccessible(page);
  // The faulty word is selected.
  await page.keyboard.insertText('tomatoes');
  await page.keyboard.press('Enter');
  await expect(workbench.consoleLines('changed')).toContainText('Injected the fact (mk.val tomatoes moisture 77)');
  await page.keyboard.press('F11');
  await expect(panel.getByRole('row', { name: 'Level 77' })).toBeVisible();

  await replaceText(page, 'Next:(+ Level Amount)', 'Next:(+ Level (+ Amount 0))');
  await replaceText(page, 'moisture 60 1) T0', 'moisture 75 1) T0');
  await workbench.command('Apply Edits to the Running Agent');
  await expect(workbench.consoleLines('changed').last()).toContainText('watering replaced, well_watered replaced');
  await page.keyboard.press('Shift+F11');
  await expect(panel.getByRole('article')).toContainText('(cmd water [tomatoes 35]) was given');
  await workbench.command('Run Until a Time');
  await page.getByLabel('Time', { exact: true }).fill('500 ms');
  await page.keyboard.press('Enter');
  await expect(workbench.statusBar).toContainText('500 ms');
  await expect(workbench.statusBar).toContainText('1 drive met');
});

test('a run on the real clock pauses, and losing its process loses no edit', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': CHATTERBOX });
  await workbench.append('; not saved');
  const pace = page.getByTitle('Clock and speed');
  for (const clock of ['budgeted', 'real', 'instant']) {
    await workbench.command('Switch the Clock');
    await expect(pace).toContainText(clock);
  }
  await pace.click();
  await expect(page.getByRole('menuitemradio', { name: /:/ })).toHaveText([/^Instant/, /^Budgeted/, /^Real/]);
  await page.getByRole('menuitemradio', { name: /^Real/ }).click();
  await workbench.run('1 h');
  await expect(workbench.consoleLines('probe').nth(1)).toContainText('tick 1');
  await page.keyboard.press('F6');
  await expect(workbench.runStatus).toHaveText('Paused');
  workbench.killRunProcess();
  await expect(workbench.runStatus).toHaveText('Broke off');
  await expect(workbench.consoleLines('error')).toContainText('Its process was killed');
  await expect(workbench.editor).toContainText('not saved');
  await workbench.run('200 ms');
  await expect(workbench.runStatus).toHaveText('Finished');
});
