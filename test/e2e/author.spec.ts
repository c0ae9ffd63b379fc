import { expect, type Page } from '@playwright/test';
import { KILN } from '../../src/engine/analysis/editor/test-kiln.ts';
import { expectAccessible } from './accessible.ts';
import { connect } from './graph-gestures.ts';
import { test } from './workbench.ts';

const suggestion = (page: Page) => page.locator('.suggest-widget .monaco-list-row.focused');

/** Types the start of a name, and takes the completion once it is the one in focus. */
async function complete(page: Page, typed: string, label: string) {
  await page.keyboard.type(typed);
  await expect(suggestion(page).locator('.label-name')).toHaveText(label);
  await page.keyboard.press('Tab');
}

/** A snippet by its name, and what to write at each of its places. */
async function snippet(page: Page, line: string) {
  const [name = '', ...answers] = line.split(' ');
  await complete(page, name.slice(0, 5), name);
  for (const answer of answers) {
    await page.keyboard.insertText(answer);
    await page.keyboard.press('Tab');
  }
}

async function goTo(page: Page, line: number, column: number) {
  await page.locator('.monaco-editor').first().click();
  await page.keyboard.press('Control+g');
  await page.keyboard.type(`${line}:${column}\n`);
}

test('from an empty folder to a two-step task that runs, and is there when reopened', async ({ page, workbench }) => {
  test.slow();
  await workbench.start();
  await workbench.openFolder();
  await page.getByRole('button', { name: 'New file', exact: true }).last().click();
  await page.getByLabel('Name').fill('door');
  await page.keyboard.press('Enter');
  await expect(page.locator('.monaco-editor.focused')).toBeVisible();

  await snippet(page, 'entity door');
  for (const name of ['latch', 'locked', 'shut', 'ajar']) await snippet(page, `attribute ${name}`);
  await snippet(page, 'reading at_first door latch locked');
  await snippet(page, 'command-model unlocking latch locked release shut');
  await snippet(page, 'command-model opening latch shut move ajar');
  await snippet(page, 'drive way_out door latch ajar 300ms');
  await snippet(page, 'effect release latch shut');
  await snippet(page, 'effect move ltach ajar');

  // Until typing pauses, the one error is that of the first half-written word.
  await expect(async () => {
    await page.keyboard.press('F8');
    await expect(page.locator('.monaco-hover:visible')).toContainText('named "ltach"', { timeout: 1000 });
  }).toPass();
  await expect(workbench.statusBar).toContainText('1 error');
  // The editor drops a request for fixes if its markers change meanwhile.
  await expect(async () => {
    await page.keyboard.press('ControlOrMeta+.');
    await expect(page.locator('.action-widget').first()).toContainText('latch', { timeout: 3000 });
  }).toPass();
  await page.keyboard.press('Enter');
  await expect(workbench.statusBar).toContainText('0 errors 0 warnings');

  await page.keyboard.press('ControlOrMeta+End');
  await complete(page, 'at_last:(mk.v', 'mk.val');
  await complete(page, ' do', 'door');
  await complete(page, ' la', 'latch');
  await complete(page, ' aj', 'ajar');
  await page.keyboard.type(' 1) |[]');

  await workbench.node('opening_works').click();
  await page.keyboard.press('Delete');
  await expect(workbench.node('opening_works')).toHaveCount(0);
  await connect(page, workbench.node('opening_ready'), workbench.node('opening'));
  await page.getByRole('menuitem', { name: /^Requirement/ }).click();
  await expect(workbench.node('opening_works')).toHaveClass(/selected/);
  await expect(workbench.editor).toContainText('(imdl opening');

  await workbench.run('600 ms');
  await expect(workbench.consoleLines('command')).toHaveText([/release \[door\]/, /move \[door\]/]);
  await expect(workbench.statusBar).toContainText('met');

  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => workbench.read('door.replicode')).toContain('at_last:(mk.val door latch ajar 1) |[]');
  await page.keyboard.press('Alt+w');
  await page.reload();
  await workbench.openFile('door.replicode');
  await expect(workbench.node('unlocking_works')).toBeVisible();
  await workbench.run('600 ms');
  await expect(workbench.consoleLines('command')).toHaveCount(2);
});

test('the editor explains a model, and fills in its instance and its guards', async ({ page, workbench }) => {
  await workbench.startWith({ 'kiln.replicode': KILN });
  await expect(workbench.editor).toContainText(/str\s?1\scnt\s?1/);
  await expect(workbench.word('firing')).toHaveCSS('color', 'rgb(29, 85, 196)');
  await workbench.word('firing').hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('Kiln’s heat becomes Old + By');
  await expectAccessible(page);

  await workbench.command('Switch Between Light and Dark');
  await page.getByRole('listbox', { name: 'Outline' }).getByText('firing').click();
  await expect(workbench.statusBar).toContainText('Ln 5, Col 1');
  await workbench.command('Derive the Backward Guards');
  await expect(workbench.editor).toContainText('By:(- New Old)');

  await workbench.append('needs:(mdl [] []\n   (fact (icst warm [] [Kiln: Old:] : :) T0: T1: : :)\n(fact ');
  await expect(page.locator('.squiggly-error')).toBeVisible();
  await page.keyboard.type('(imdl f');
  await expect(page.locator('.parameter-hints-widget .parameter.active')).toHaveText('mdl');
  await expect(suggestion(page)).toContainText('firing');
  await expectAccessible(page);
  await page.keyboard.press('Tab');
  await expect(workbench.editor).toContainText('(imdl firing [Kiln: Old: (ti T0: T1:)] [By: New: T2: T3:] : :)');

  await page.keyboard.press('Escape');
  await goTo(page, 5, 1);
  await page.keyboard.press('ControlOrMeta+Shift+[');
  await expect(workbench.editor).not.toContainText('New:(+ Old By)');
  await workbench.command('Show or Hide Member Names');
  await expect(page.locator('.monaco-editor.focused')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Shift+]');
  await expect(workbench.editor).toContainText('[stdin] 1 1 1 1 1)');
});

test('a name is followed, listed and renamed across files, and one undo takes it all back', async ({
  page,
  workbench,
}) => {
  const seed = '!load names.replicode\n(mk.val kiln heat 0 1) |[]\n';
  await workbench.startWith({ 'seed.replicode': seed, 'names.replicode': 'heat:(ont 1) |[]\nkiln:(ent 1) |[]\n' });
  const rename = async (name: string) => {
    await page.keyboard.press('F2');
    await page.getByLabel(/^Rename input/).fill(name);
    await page.keyboard.press('Enter');
  };
  await goTo(page, 2, 10);
  await page.keyboard.press('Shift+F12');
  await expect(page.getByRole('listbox', { name: 'Results' }).getByRole('option')).toHaveText([
    /seed.replicode:2:9/,
    /names.replicode:2:1/,
  ]);
  await rename('heat');
  await expect(page.getByText('The name "heat" is already taken.')).toBeVisible();
  const announced = page.locator('.monaco-aria-container');
  await expect(announced).not.toContainText('Successfully');
  await rename('oven');
  await expect(page.getByLabel('Notices')).toContainText('Renamed to "oven": 2 places in 2 files.');
  await expect(announced).not.toContainText('Successfully');
  await expect(page.getByRole('tab', { name: /unsaved/ })).toHaveCount(2);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByRole('tab', { name: /unsaved/ })).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(page.getByRole('tab', { name: /unsaved/ })).toHaveCount(2);

  await workbench.word('oven').click({ modifiers: ['ControlOrMeta'] });
  await expect(workbench.editor).toContainText('oven:(ent 1)');
  await goTo(page, 2, 8);
  await page.keyboard.press('F12');
  await expect(page.getByRole('tab', { name: /std.replicode/, selected: true })).toBeVisible();

  await page.keyboard.press('ControlOrMeta+Shift+F');
  await expect(page.getByLabel('Search in project')).toBeFocused();
  await page.keyboard.type('OVEN');
  await expect(page.getByText('2 matches in 2 files')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Match case' }).click();
  await expect(page.getByText('No file has that text.')).toBeVisible();
});

test('what lint finds does not stop a run, is fixed from Problems, and the file is formatted', async ({
  page,
  workbench,
}) => {
  const model = `${KILN}(mdl [] [(fact (icst warm [] [Kiln:] : :) T0: T1: : :) (fact run T0: T1: : :)] [] [] [stdin] 1 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]\n`;
  await workbench.startWith({ 'kiln.replicode': `${model}spaced:(ent    1)   |[]\n` });
  await expect(workbench.statusBar).toContainText(/[1-9] errors?/);
  await workbench.run('100 ms');
  await expect(workbench.runStatus).toHaveText('Finished');

  await page.keyboard.press('ControlOrMeta+Shift+M');
  await page.getByRole('listitem').filter({ hasText: 'instance-arguments' }).locator('.fix').click();
  await expect(workbench.statusBar).toContainText('0 errors');
  await page.keyboard.press('Shift+Alt+F');
  await expect
    .poll(async () => {
      await page.keyboard.press('ControlOrMeta+s');
      return workbench.read('kiln.replicode');
    })
    .toContain('spaced:(ent 1) |[]');
});
