import { rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { greeting } from '../workbench/masterplans.ts';
import { test } from './workbench.ts';

const KILN = 'kiln:(ent 1) |[]\nheat:(ont 1) |[]\n';

test('a new file is checked as it is typed, saved, and there when reopened', async ({ page, workbench }) => {
  await workbench.start();
  await workbench.openFolder();
  await page.getByRole('button', { name: 'New file', exact: true }).click();
  await page.getByLabel('Name').fill('pottery');
  await page.keyboard.press('Enter');
  await workbench.append(`${KILN}(mk.val klin heat 0 1) |[]`);
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await workbench.statusBar.getByRole('button', { name: '1 error' }).click();
  await page.getByRole('button', { name: /klin.*pottery\.replicode:3:9/ }).click();
  await expect(workbench.statusBar).toContainText('Ln 3, Col 9');
  await expect(page.locator('.monaco-editor.focused')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+d');
  await page.keyboard.type('kiln');
  await expect(page.getByText('No problems in pottery.replicode')).toBeVisible();
  await expect(page.locator('.squiggly-error')).toHaveCount(0);

  expect(workbench.read('pottery.replicode')).toBe('');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('tab', { name: 'pottery.replicode', exact: true })).toBeVisible();
  expect(workbench.read('pottery.replicode')).toBe(`${KILN}(mk.val kiln heat 0 1) |[]`);
  await page.keyboard.press('Alt+w');
  await expect(workbench.editor).toBeHidden();
  await page.keyboard.press('ControlOrMeta+p');
  await page.getByRole('option', { name: 'pottery.replicode' }).click();
  await expect(workbench.editor).toContainText('(mk.val kiln heat 0 1)');
});

test('a file that a seed loads is checked and run as part of that seed', async ({ page, workbench }) => {
  await workbench.startWith({
    'part.replicode': '(mk.val kiln heat 0 1) |[]\n',
    'seed.replicode': `${KILN}!load part.replicode\n`,
  });
  await workbench.append(greeting('from the part'));
  await workbench.run();
  await expect(workbench.consoleLines('probe')).toHaveText([/from the part/]);
  await expect(page.getByRole('banner')).toContainText('seed.replicode');
  await workbench.command('Run This File as the Seed');
  await expect(workbench.statusBar).toContainText('2 errors');
});

test('a save keeps the byte order mark, line ends and Windows-1252 bytes', async ({ page, workbench }) => {
  const original = '\xEF\xBB\xBF; Th\xF3risson\x92s\r\n; mixed\n; ends\r\n';
  await workbench.startWith({ 'old.replicode': Buffer.from(original, 'latin1') });
  await workbench.append('; new');
  for (const keys of ['ControlOrMeta+a', 'Delete', 'ControlOrMeta+z', 'ControlOrMeta+s'])
    await page.keyboard.press(keys);
  await expect.poll(() => workbench.read('old.replicode', 'latin1')).toBe(`${original}; new`);
});

test('unsaved text comes back after a reload', async ({ page, workbench }) => {
  page.on('dialog', (dialog) => void dialog.accept());
  await workbench.startWith({ 'seed.replicode': KILN });
  await workbench.append('; typed a moment ago');
  await page.reload();
  await expect(workbench.editor).toContainText('; typed a moment ago');
  await expect(page.getByRole('tab', { name: 'seed.replicode, unsaved' })).toBeVisible();
  expect(workbench.read('seed.replicode')).toBe(KILN);
});

test('a lost connection keeps the text, and the next connection saves it', async ({ page, workbench }) => {
  let isReachable = true;
  let cut = async (): Promise<void> => undefined;
  await page.routeWebSocket(/\/host$/, (socket) => {
    cut = () => socket.close();
    return isReachable ? socket.connectToServer() : cut();
  });
  await workbench.startWith({ 'seed.replicode': KILN });
  isReachable = false;
  await cut();
  await workbench.append('; typed in the dark');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByText('Cannot save seed.replicode')).toBeVisible();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download unsaved files' }).click();
  expect((await download).suggestedFilename()).toBe('seed.replicode');
  isReachable = true;
  await expect(async () => {
    await page.keyboard.press('ControlOrMeta+s');
    expect(workbench.read('seed.replicode')).toBe(`${KILN}; typed in the dark`);
  }).toPass();
});

test('a change on disk is followed, unless that would lose an edit', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': '; first\n' });
  await expect(page.getByLabel('Run for')).toBeVisible();
  workbench.write('seed.replicode', '; second\n');
  await expect(workbench.editor).toHaveText('; second');
  await workbench.append('; mine');
  workbench.write('seed.replicode', '; theirs\n');
  await expect(page.getByText('was changed on disk as well')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+s');
  await expect(workbench.editor).toContainText('; mine');
  expect(workbench.read('seed.replicode')).toBe('; theirs\n');
  await page.getByRole('button', { name: 'Save mine over it' }).click();
  await expect.poll(() => workbench.read('seed.replicode')).toBe('; second\n; mine');
  rmSync(`${workbench.folder}/seed.replicode`);
  await page.getByRole('button', { name: 'Save it again' }).click();
  await expect(page.getByRole('button', { name: 'Save it again' })).toBeHidden();
  expect(workbench.read('seed.replicode')).toBe('; second\n; mine');
});

test('closing a file with unsaved text asks first', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': KILN });
  await workbench.append('; keep me');
  await page.keyboard.press('Alt+w');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(workbench.editor).toContainText('; keep me');
  await page.keyboard.press('Alt+w');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(workbench.editor).toBeHidden();
  expect(workbench.read('seed.replicode')).toBe(`${KILN}; keep me`);
});
