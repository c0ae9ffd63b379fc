import { existsSync, readdirSync, rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { greeting } from '../workbench/masterplans.ts';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const MANIFEST = `{
  // Kept.
  "seed": "seed.replicode",
  "settings": { "run_time": 700 }
}
`;

test('the settings form edits the text, which is run unsaved and can be undone', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': greeting('hello'), 'masterplan.json': MANIFEST });
  await page.keyboard.press('ControlOrMeta+,');
  const runTime = page.getByLabel('run_time', { exact: true });
  await expect(runTime).toHaveValue('700');
  await expect(runTime).toHaveAccessibleDescription(/Length of the run.*Default: 1000/);
  await runTime.selectText();
  await page.keyboard.type('2.5');
  await expect(runTime).toHaveAccessibleDescription(/must be a whole number of milliseconds/);
  await expectAccessible(page);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(runTime).toHaveValue('700');
  await runTime.fill('300');
  await page.getByLabel('Search settings').fill('no new model');
  await expect(page.getByRole('checkbox')).toHaveCount(1);
  await page.getByRole('checkbox').click();
  await page.keyboard.press('F5');
  await expect(workbench.statusBar).toContainText('Finished300 ms');
  expect(workbench.read('masterplan.json')).toBe(MANIFEST);
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => workbench.read('masterplan.json')).toBe(MANIFEST.replace('700', '300, "learning": false'));
});

test('the settings form takes a list of files, and a time with its unit', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': '', 'w.replicode': greeting('hello'), 'masterplan.json': MANIFEST });
  await page.keyboard.press('ControlOrMeta+,');
  await page.getByLabel('load', { exact: true }).pressSequentially('w.replicode');
  const runTime = page.getByLabel('run_time', { exact: true });
  await runTime.selectText();
  await page.keyboard.type('2 s');
  await expect(page.getByLabel('Run for')).toHaveValue('2 s');
  await workbench.run();
  await expect(workbench.consoleLines('probe')).toContainText('hello');
  await expect(runTime).toHaveValue('2000');
  await expect(page.getByLabel('load', { exact: true })).toHaveValue('w.replicode');
});

test('a stray seed is offered a masterplan.json only once there is room for one', async ({ page, workbench }) => {
  await workbench.startWith({ 'stray.replicode': '', 'seed.replicode': '', 'masterplan.json': MANIFEST });
  await page.keyboard.press('ControlOrMeta+,');
  const create = page.getByRole('button', { name: 'Create masterplan.json' });
  await expect(page.getByText('make stray.replicode the seed of masterplan.json')).toBeVisible();
  await expect(create).toHaveCount(0);
  await expectAccessible(page);
  rmSync(`${workbench.folder}/masterplan.json`);
  await create.click();
  await expect(page.getByRole('textbox', { name: 'seed', exact: true }).first()).toHaveValue('stray.replicode');
});

test('masterplan.json has completion, hover and live errors', async ({ page, workbench }) => {
  await workbench.startWith({ 'masterplan.json': '', 'seed.replicode': '' });
  await workbench.append('{ "seed": "seed.replicode", "settings": { "probe_l": 1 } }');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  for (let step = 0; step < 8; step++) await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Control+Space');
  await expect(page.locator('.suggest-widget')).toContainText('probe_level');
  await page.keyboard.press('Enter');
  await expect(workbench.editor).toContainText('"probe_level": 1');
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
  for (const keys of ['ArrowLeft', 'ArrowLeft', 'ControlOrMeta+k', 'ControlOrMeta+i']) await page.keyboard.press(keys);
  await expect(page.getByRole('tooltip').filter({ hasText: 'A probe prints' })).toContainText('Default: 2');
});

test('an OpenAERA folder opens at its seed, and runs with its settings.xml', async ({ page, workbench }) => {
  workbench.write('AERA/seeds/main.replicode', greeting('from main'));
  workbench.write(
    'AERA/settings.xml',
    '<AERAConfiguration><Load source_file_name="../AERA/seeds/main.replicode"/><Run run_time="400"/></AERAConfiguration>',
  );
  await workbench.start();
  await workbench.openFolder();
  await expect(page.getByRole('tab', { name: 'main.replicode' })).toBeVisible();
  await expect(page.getByLabel('Run for')).toHaveValue('400 ms');
  await workbench.openFile('settings.xml');
  await workbench.word('"400"').dblclick();
  await page.keyboard.type('200');
  await workbench.run();
  await expect(workbench.statusBar).toContainText('Finished200 ms');
  expect(readdirSync(workbench.folder)).toEqual(['AERA']);
  await page.getByRole('tab', { name: 'Settings', exact: true }).click();
  await page.getByRole('button', { name: 'Create masterplan.json' }).click();
  await expect(page.getByLabel('run_time', { exact: true })).toHaveValue('200');
});

test('a rename keeps unsaved text, overwrites nothing, and updates what names the file', async ({
  page,
  workbench,
}) => {
  await workbench.startWith({
    'seed.replicode': '!load part.replicode ; the part\n!load std.replicode\n',
    'part.replicode': greeting('hello'),
    'masterplan.json': MANIFEST,
  });
  await workbench.append('; unsaved');
  await page.getByRole('treeitem', { name: 'seed.replicode' }).focus();
  await page.keyboard.press('F2');
  await page.keyboard.type('part\n');
  await expect(page.getByRole('dialog')).toContainText('part.replicode already exists');
  await page.getByLabel('Name', { exact: true }).fill('../out.replicode');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('outside the open folder');
  await page.getByLabel('Name', { exact: true }).fill('src/agent.replicode');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('Update 2 paths');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('treeitem', { name: 'agent.replicode' })).toBeFocused();
  await expect.poll(() => workbench.read('masterplan.json')).toContain('"src/agent.replicode"');
  await expect(workbench.editor).toHaveText('!load ../part.replicode ; the part!load std.replicode; unsaved');
  expect(workbench.read('src/agent.replicode')).not.toContain('unsaved');

  page.on('dialog', (dialog) => void dialog.accept());
  await page.reload();
  await expect(page.getByRole('tab', { name: /replicode/ })).toHaveAccessibleName('agent.replicode, unsaved');
  await workbench.run();
  await expect(workbench.consoleLines('probe')).toContainText('hello');
});

test('files and folders are made, deleted and restored from the tree', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': '; seed' });
  await page.getByRole('button', { name: 'New Folder' }).click();
  await page.keyboard.type('models\n');
  const folder = page.getByRole('treeitem', { name: 'models' });
  await expect(folder).toBeFocused();
  await folder.click({ button: 'right' });
  await expectAccessible(page);
  await page.getByRole('menuitem', { name: 'New File' }).click();
  await expect(page.getByLabel('Name', { exact: true })).toBeFocused();
  await page.keyboard.type('move\n');
  await expect(page.getByRole('tab', { name: 'move.replicode' })).toBeVisible();
  await workbench.append('; unsaved');

  await folder.focus();
  await page.keyboard.press('Delete');
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByText('move.replicode was deleted')).toBeVisible();
  await expect(workbench.editor).toHaveText('; unsaved');
  expect(existsSync(`${workbench.folder}/models`)).toBe(false);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('move.replicode was deleted')).toBeHidden();

  await page.getByRole('treeitem', { name: 'seed.replicode' }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Delete File or Folder' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByRole('tab', { name: 'seed.replicode' })).toBeHidden();
  await workbench.command('Restore Deleted File');
  await page.getByRole('option', { name: 'seed.replicode' }).click();
  await expect(page.getByRole('treeitem', { name: 'seed.replicode' })).toBeFocused();
  expect([workbench.read('seed.replicode'), workbench.read('models/move.replicode')]).toEqual(['; seed', '']);
});

test('a change on disk is compared with unsaved text, and merged', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': '; first\n; same\n; same\n' });
  await workbench.append('; mine');
  workbench.write('seed.replicode', '; theirs\n; same\n; same\n');
  await page.getByRole('button', { name: 'Compare' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('.original .view-lines').first()).toContainText('; theirs');
  await expect(dialog.locator('.revertButton')).toHaveCount(2);
  await expectAccessible(page);
  await dialog.locator('.revertButton').first().click();
  await dialog.getByRole('button', { name: 'Save mine' }).click();
  await expect.poll(() => workbench.read('seed.replicode')).toBe('; theirs\n; same\n; same\n; mine');
});

test('a comparison shows no member hints, and the editor keeps them', async ({ page, workbench }) => {
  const group = 'yard:(std_grp 2 0 0 0 []) |[]\n';
  await workbench.startWith({ 'seed.replicode': group });
  await expect(workbench.editor).toContainText('sln_thr');
  await workbench.append('; mine');
  workbench.write('seed.replicode', `${group}; theirs`);
  await page.getByRole('button', { name: 'Compare' }).click();
  const mine = page.getByRole('dialog').locator('.modified .view-lines').first();
  await expect(mine).toContainText('; mine');
  await expectAccessible(page);
  await expect(mine).not.toContainText('sln_thr');
  await page.getByRole('button', { name: 'Save mine' }).click();
  await expect(workbench.editor).toContainText('sln_thr');
});

test('a file is reopened and saved in its encoding, which refuses what it cannot hold', async ({ page, workbench }) => {
  await workbench.startWith({ 'old.replicode': Buffer.from('; Th\xF3risson\x92s\r\n', 'latin1') });
  await page.getByRole('button', { name: 'Reopen with encoding', exact: true }).click();
  await page.getByRole('option', { name: 'Windows 1252' }).click();
  await expect(workbench.editor).toHaveText('; Thórisson’s');
  await page.reload();
  await workbench.append('; € 漢');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByText('Western (Windows 1252) cannot hold "漢", on line 2')).toBeVisible();
  await page.keyboard.press('Backspace');
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => workbench.read('old.replicode', 'latin1')).toBe('; Th\xF3risson\x92s\r\n; \x80 ');
  const refusal = page.getByText('Cannot save old.replicode');
  await expect(refusal).toHaveCount(0);
  await page.keyboard.insertText('→');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(refusal).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(refusal).toHaveCount(0);
  await workbench.command('Save with Encoding');
  await page.getByRole('option', { name: 'UTF-8' }).click();
  await expect.poll(() => workbench.read('old.replicode')).toBe('; Thórisson’s\r\n; € ');
});

test('a UTF-16 seed is known by its mark, runs, and is saved as it came', async ({ page, workbench }) => {
  const original = `\uFEFF${greeting('halló').replaceAll('\n', '\r\n')}`;
  await workbench.startWith({ 'wide.replicode': Buffer.from(original, 'utf16le') });
  await expect(workbench.statusBar).toContainText('UTF-16 LE with BOMCRLF');
  await workbench.append('; new');
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => workbench.read('wide.replicode', 'utf16le')).toBe(`${original}; new`);
  await workbench.run();
  await expect(workbench.consoleLines('probe')).toContainText('halló');
});

test('projects start from a template, and come back from the recent ones', async ({ page, workbench }) => {
  await workbench.start();
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  for (const [name, template] of Object.entries({ gone: 'Empty', boat: 'Planning', blank: 'Empty' })) {
    await workbench.command('New Project');
    await page.getByLabel('Name', { exact: true }).fill(name);
    await page.getByRole('radio', { name: template }).check();
    await page.getByRole('button', { name: 'Create' }).click();
    await expect(page.getByRole('banner')).toContainText(name);
    await expect(workbench.editor).toBeVisible();
  }
  rmSync(`${workbench.folder}/gone`, { recursive: true });
  await workbench.command('Open Recent');
  await page.getByRole('option', { name: /^gone/ }).click();
  await expect(page.getByText('Cannot open gone')).toBeVisible();
  await workbench.command('Open Recent');
  await expect(page.getByRole('option')).toHaveText([/boat/]);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('tab', { name: 'ferry.replicode' })).toBeVisible();
});

test('an example changed in the form is copied, and the change outlives a crash of the server', async ({
  page,
  workbench,
}) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Ferry/ }).click();
  await page.getByRole('tab', { name: 'Settings', exact: true }).click();
  const runTime = page.getByLabel('run_time', { exact: true });
  await runTime.selectText();
  await page.keyboard.type('4');
  await expect(page.getByText('your own copy')).toBeVisible();
  await page.keyboard.type('56');
  await expect(page.getByLabel('Run for')).toHaveValue('456 ms');
  await expect.poll(() => workbench.keptText()).toContain('456');
  await page.goto('about:blank');
  await workbench.stopServer('SIGKILL');
  await workbench.start();
  await expect(page.getByRole('tab', { name: 'masterplan.json, unsaved' })).toBeVisible();
  await expect(page.getByLabel('Run for')).toHaveValue('456 ms');
  expect(workbench.read('ferry/masterplan.json')).toContain('700');
});

test('formatting keeps the bytes that could not be decoded', async ({ page, workbench }) => {
  await workbench.startWith({ 'old.replicode': Buffer.from('kiln:(ent    1)   |[]   ; P\xE1ll\r\n', 'latin1') });
  await workbench.command('Format Document');
  await expect(page.getByRole('tab', { name: 'old.replicode, unsaved' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => workbench.read('old.replicode', 'latin1')).toMatch(/^kiln:\(ent 1\) \|\[\] *; P\xE1ll\r\n$/);
});
