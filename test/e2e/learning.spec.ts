import { cpSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const rowsOf = (page: Page): Locator => page.getByRole('tree', { name: /^Learned/ }).getByRole('treeitem');
const marksOf = (page: Page): Locator => rowsOf(page).getByRole('img', { name: 'Already in the Masterplan' });

/** Leaves the button down. */
async function dragOver(from: Locator, to: Locator): Promise<void> {
  const { mouse } = from.page();
  await from.hover();
  await mouse.down();
  const { x, y, width, height } = (await to.boundingBox())!;
  await mouse.move(x + width / 2, y + height / 2, { steps: 4 });
}

test('keep what it learned: see the evidence, drag it in, and succeed with learning off', async ({
  page,
  workbench,
}) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Crane/ }).click();
  await workbench.command('Show Learned');
  await workbench.run('500 ms');
  await expect(workbench.runStatus).toHaveText('Finished');
  await workbench.command('Show Learned');
  const [rows, evidence] = [rowsOf(page), page.getByRole('region', { name: 'Evidence' })];
  await expect(rows).toHaveText([/^After slew.*weak100% of 2$/, /^After hoist.*weak100% of 1$/]);
  await rows.first().click();
  await expect(evidence).toContainText('from a change that nothing predicted');
  await expect(evidence).toContainText('slew(hook, 30) is done');
  await expectAccessible(page);
  await evidence.getByRole('listitem').filter({ hasText: 'slew' }).getByRole('button', { name: /ms$/ }).click();
  await expect(rows).toHaveText([/not yet learned/]);
  await rows.first().click({ modifiers: ['ControlOrMeta'] });
  await page.getByRole('button', { name: 'Go to the end', exact: true }).click();

  await rows.first().click();
  await rows.last().click({ modifiers: ['Shift'] });
  await dragOver(rows.first(), workbench.word('bearing'));
  await expect(page.getByText('Promote into crane.replicode, near line 16')).toBeVisible();
  await page.mouse.up();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Adds 5 definitions to crane.replicode');
  const name = dialog.getByLabel(/^Name for slew_changes/);
  await name.fill('hook');
  await expect(dialog).toContainText('"hook" is already taken');
  await name.fill('swing');
  await expect(dialog.getByLabel(/^Name for slew_works/)).toHaveValue('swing_works');
  await expectAccessible(page);
  await name.press('Enter');
  await expect(marksOf(page)).toHaveCount(2);
  await expect(page.locator('.card[data-learned]')).toHaveCount(0);

  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByRole('tab', { name: 'crane.replicode', exact: true })).toBeVisible();
  await expect(marksOf(page)).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => workbench.read('crane/crane.replicode')).toMatch(/\nswing:\(mdl[^]*Trying the levers/);

  await workbench.command('Show Settings');
  // The box follows the text of masterplan.json, which must first be opened.
  const learning = page.getByRole('checkbox', { name: /^learning/i });
  await learning.click();
  await expect(learning).not.toBeChecked();
  await workbench.run('1 s');
  await expect(workbench.statusBar).toContainText(/drives? met/);
  await expect(workbench.statusBar).not.toContainText('failed');
  await workbench.command('Show Learned');
  await expect(page.getByText('Learning is off in this run')).toBeVisible();
});

test('a reopened recording is promoted into text that has changed, by key and onto a file', async ({
  page,
  workbench,
}) => {
  cpSync('resources/examples/crane', workbench.folder, { recursive: true });
  await workbench.startWith({ 'crane.replicode': workbench.read('crane.replicode'), 'kept.replicode': '' });
  await workbench.run('500 ms');
  await expect(workbench.runStatus).toHaveText('Finished');
  await page.goto('about:blank');
  await workbench.stopServer();
  for (const file of ['crane.replicode', 'world.replicode'])
    workbench.write(file, workbench.read(file).replaceAll('bearing', 'azimuth'));
  await workbench.start();
  await expect(workbench.editor).toContainText('azimuth');
  await workbench.command('Show Recordings');
  await page
    .getByRole('list', { name: 'Recorded runs' })
    .getByRole('button', { name: /Finished/ })
    .click();
  await workbench.command('Show Learned');
  const [rows, dialog] = [rowsOf(page), page.getByRole('dialog')];

  await dragOver(rows.first(), page.getByRole('treeitem', { name: 'kept.replicode' }));
  await page.mouse.up();
  await expect(dialog).toContainText(
    'Adds 3 definitions to kept.replicode, and a line to crane.replicode that loads it',
  );
  await expect(dialog).toContainText('bearing is now azimuth');
  await dialog.getByRole('radio', { name: /^Reset/ }).check();
  await dialog.getByRole('button', { name: 'Promote' }).click();
  await expect(marksOf(page)).toHaveCount(1);

  await dragOver(
    page.locator('.card[data-learned][data-kind="model"]'),
    page.getByRole('tab', { name: 'kept.replicode' }),
  );
  await expect(page.getByText('Promote into kept.replicode')).toBeVisible();
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expect(page.getByText('Promote into')).toHaveCount(0);

  await page.getByRole('tree', { name: /^Learned/ }).press('End');
  await page.keyboard.press('Alt+p');
  await expect(dialog.locator('.differences')).toContainText('hoist_changes_height:(mdl');
  await dialog.getByLabel('Into').selectOption('kept.replicode');
  await expect(dialog.getByRole('list', { name: 'Reused from the Masterplan' })).toContainText('azimuth_height');
  await dialog.getByRole('button', { name: 'Promote' }).click();
  await expect(marksOf(page)).toHaveCount(2);
  await workbench.command('Save All');
  await expect
    .poll(() => workbench.read('kept.replicode'))
    .toMatch(/slew_changes_azimuth:[^]*\] 1 1 1 1 1\)[^]*hoist_changes_height:[^]*\] 0 1 1 1 1\)/);
  await page.keyboard.press('Shift+Alt+p');
  await expect(dialog).toContainText('the Masterplan has all of this already');
});

test('go on learning: run, save the models, load them, and learn nothing twice', async ({ page, workbench }) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Crane/ }).click();
  await expect(workbench.editor).toContainText('An agent that learns');
  await workbench.run('500 ms');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(workbench.consoleLines('learned').last()).toContainText('Learned hoist_works_given');
  await expect(workbench.statusBar).toContainText('5 learned');
  await workbench.command('Save Learned Models');
  await expect(workbench.editor).toContainText('States and models exported');
  expect(workbench.read('crane/learned.replicode')).toContain('count 2');
  // The export is on show, and Run still means the crane.
  await workbench.run('600 ms');
  await expect(workbench.consoleLines('end')).toHaveText('600 ms Finished');

  await workbench.openFile('crane.replicode');
  await workbench.append('!load learned.replicode');
  await workbench.run('500 ms');
  await expect(workbench.statusBar).not.toContainText('learned');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(workbench.consoleLines('learned')).toHaveCount(0);
  await workbench.command('Save Learned Models');
  await expect.poll(() => workbench.read('crane/learned.replicode')).toContain('count 4');
});

test('a new project runs at once, and neither it nor its models overwrite a file', async ({ page, workbench }) => {
  workbench.write('taken/agent.replicode', '; mine');
  workbench.write('cart/learned.replicode', '; mine too');
  await workbench.start();
  await page.getByRole('button', { name: 'New project' }).click();
  await page.getByLabel('Name').fill('taken');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('already holds agent.replicode');
  await page.getByLabel('Name').fill('cart');
  await page.keyboard.press('Enter');
  await expect(workbench.editor).toContainText('A small agent to make your own');
  await workbench.run();
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(workbench.statusBar).toContainText('1 drive met');
  await workbench.command('Save Learned Models');
  await expect(page.getByText('it is not an export of models')).toBeVisible();
  expect([workbench.read('taken/agent.replicode'), workbench.read('cart/learned.replicode')]).toEqual([
    '; mine',
    '; mine too',
  ]);
});

test('the console names what is deleted, and says why', async ({ workbench }) => {
  await workbench.startWith({
    'seed.replicode': `lonely:(mdl [Place:] [(fact (cmd move [Place:] :) ::) (fact (mk.val self position Place: :) ::)] |[] |[]
[stdin] 1 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]
(fact (mk.val self position 1 1) EPOCH GIGASEC 1 1) [[SYNC_ONCE now 1 1 primary nil]]`,
  });
  await workbench.run();
  await expect(workbench.consoleLines('deleted')).toContainText('Deleted lonely: no requirement fills its template');
});
