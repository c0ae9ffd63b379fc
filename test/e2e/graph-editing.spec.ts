import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { connect, fillForm, pointAt } from './graph-gestures.ts';
import { aheadOfWorker } from './lag.ts';
import { test } from './workbench.ts';

const door = (row: string, value: string) => ({
  [`${row} object`]: 'door',
  [`${row} attribute`]: 'status',
  [`${row} value`]: value,
});
const command = (row: string, name: string) => ({ [`${row} command`]: name, [`${row} arguments`]: 'door' });
const tool = (page: Page, name: string) => page.getByRole('toolbar', { name: 'Create' }).getByRole('button', { name });

test('a two-step task is built from an empty project without the editor, and meets its drive', async ({
  page,
  workbench,
}) => {
  test.slow();
  const create = async (kind: string, fields: Record<string, string>) => {
    await tool(page, kind).click();
    await fillForm(page, fields);
  };
  await workbench.start();
  await page.getByRole('button', { name: 'New project' }).click();
  await page.getByLabel('Name', { exact: true }).fill('door');
  await page.getByRole('radio', { name: 'Empty' }).check();
  await page.keyboard.press('Enter');
  await expect(page.getByText('Build your agent here')).toBeVisible();

  const pane = page.getByRole('application', { name: 'Graph' });
  await tool(page, 'Entity').dragTo(pane, { targetPosition: { x: 150, y: 90 } });
  await fillForm(page, { Name: 'door' });
  await expect(workbench.node('door')).toHaveClass(/selected/);
  const [card, area] = [(await workbench.node('door').boundingBox())!, (await pane.boundingBox())!];
  expect(card.x + card.width / 2 - area.x).toBeCloseTo(150, -1);
  expect(card.y + card.height / 2 - area.y).toBeCloseTo(90, -1);

  await tool(page, 'Initial Value').click();
  await page.keyboard.type('do');
  await page.getByRole('option', { name: 'door entity' }).click();
  await page.keyboard.press('Tab');
  await page.keyboard.type('status');
  await page.getByLabel('At first value').fill('locked');
  await expect(page.getByRole('dialog')).toContainText('Also declares status and locked.');
  await fillForm(page, {});
  await expect(workbench.node('status')).toHaveClass(/selected/);

  for (const [name, model, from, to] of [
    ['unlock', 'unlocking', 'locked', 'closed'],
    ['push', 'pushing', 'closed', 'open'],
  ] as const) {
    await create('Command', { Name: name, Parameters: 'Thing' });
    await expect(workbench.node(`command ${name}`)).toHaveClass(/selected/);
    await tool(page, 'Effect').click();
    await page.getByRole('button', { name: 'Add a condition' }).click();
    await fillForm(page, { ...command('When', name), ...door('Then', to), ...door('Condition', from) });
    await create('Model', { Name: model, ...command('Cause', name), ...door('Effect', to) });
    await create('State', { Name: `is_${from}`, ...door('Fact', from) });
    await connect(page, workbench.node(`is_${from}`), workbench.node(model));
    await page.getByRole('menuitem', { name: /^Requirement/ }).click();
    await expect(workbench.node(`${model}_works`)).toHaveClass(/selected/);
  }
  await create('Drive', { Name: 'way_out', ...door('Goal', 'open') });
  await expect(workbench.node('way_out_met')).toHaveClass(/selected/);
  await expect(workbench.statusBar).toContainText('0 errors 0 warnings');

  await workbench.run('800 ms');
  await expect(workbench.consoleLines('command')).toHaveText([/unlock \[door\]/, /push \[door\]/]);
  await expect(workbench.statusBar).toContainText('met');
  await expect(workbench.node('on_push')).toContainText('1×');
});

const VIEW = '[[SYNC_ONCE now 0 forever primary nil 1]]';
const FILES = {
  'seed.replicode': `!load states.replicode
; Keep this comment.
go:(mdl [P: (ti T0: T1:)] [(fact (cmd move [H: D:] :) C0: C1: : :) (fact (mk.val H: position Q: :) T2: T3: : :)]
[Q:(+ P D) T2:(+ T0 100ms) T3:(+ T1 100ms)] [] [stdin] 1 5 0.8 1 1) ${VIEW}
`,
  'states.replicode': `at:(cst [] [(fact (mk.val H: position P: :) T0: T1: : :)] |[] |[] [stdin] 1) ${VIEW}\r\n`,
};

test('edits by menu, keys and inspector are undone across files to the very text', async ({ page, workbench }) => {
  test.slow();
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await workbench.startWith(FILES);
  await pointAt(page, workbench.node('go'), workbench.node('at'));
  await expect(workbench.node('at').locator('.card')).toHaveAttribute('data-line', 'impossible');
  await expect(page.locator('.line-note')).toContainText('draw the line from the state to the model');
  await page.mouse.up();
  await expect(page.getByLabel('Notices')).toContainText('would have no meaning');

  await workbench.node('at').click();
  await press('c', 'ArrowDown');
  await expect(workbench.node('go').locator('.card')).toHaveAttribute('data-line', 'possible');
  await press('Enter');
  await page.getByRole('menuitem', { name: /^Anti-requirement/ }).press('Enter');
  await expect(page.locator('.card[data-kind="anti-requirement"]')).toBeVisible();

  await workbench.node('at').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await page.keyboard.type('go\n');
  await expect(page.getByRole('dialog')).toContainText('already taken');
  await fillForm(page, { Name: 'placed' });
  await expect(workbench.node('placed')).toHaveClass(/selected/);
  await press('d');
  await expect(workbench.node('placed_2')).toHaveClass(/selected/);
  await press('m');
  await page.getByRole('option', { name: 'secondary', exact: true }).click();
  await expect(page.locator('.backdrop text', { hasText: 'secondary' })).toBeAttached();

  await workbench.node('go').click();
  await press('i');
  const inspector = page.getByRole('region', { name: 'Definition' });
  await expect(inspector).toContainText('80% success in 5 tries');
  await inspector.getByRole('button', { name: 'Derive backward guards' }).click();
  await expect(workbench.editor).toContainText('D:(- Q P)');
  const attribute = inspector.getByLabel('Effect attribute');
  await attribute.fill('colr');
  await press('Enter');
  await expect(inspector.getByRole('alert')).toContainText('colr');
  await expectAccessible(page);
  await workbench.node('placed').click();
  await expect(inspector.getByRole('group', { name: 'Needed by' })).toContainText('go_');
  await workbench.node('go').click();
  await expect(attribute).toHaveValue('colr');
  await attribute.fill('colo');
  await press('ArrowDown', 'Enter', 'Enter');
  await expect(workbench.node('go')).toContainText('color');
  await press('ControlOrMeta+z');
  await expect(attribute).toHaveValue('position');

  await inspector.getByRole('button', { name: 'Add to Forward' }).click();
  await expect(inspector.getByLabel('New in Forward')).toBeFocused();
  await page.keyboard.type('(> D 0)\n');
  await expect(inspector.getByLabel('Forward 4', { exact: true })).toHaveValue('(> D 0)');
  await expect(inspector).toBeFocused();
  await press('ControlOrMeta+z');
  await expect(workbench.editor).not.toContainText('(> D 0)');

  await workbench.node('placed').click();
  await press('Delete');
  await expect(page.getByRole('list', { name: 'Depends on it' })).toContainText('anti-requirement');
  await press('Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(workbench.node('placed')).toHaveCount(0);

  const saved = async () => {
    await press('ControlOrMeta+Alt+s');
    await expect(page.getByRole('tab', { name: /unsaved/ })).toHaveCount(0);
    return Object.fromEntries(Object.keys(FILES).map((name) => [name, workbench.read(name)]));
  };
  const edited = await saved();
  expect(edited).not.toEqual(FILES);
  await workbench.command('Undo');
  await expect(workbench.node('placed')).toBeVisible();
  await expect(page.locator('.graph .pane')).toBeFocused();
  await press(...Array<string>(5).fill('ControlOrMeta+z'));
  expect(await saved()).toEqual(FILES);
  await press(...Array<string>(6).fill('ControlOrMeta+Shift+z'));
  expect(await saved()).toEqual(edited);

  await workbench.append('(broken');
  await expect(page.getByText('The text has errors')).toBeVisible();
  await tool(page, 'State').click();
  await expect(page.getByLabel('Notices')).toContainText('Mend the error at');
});

test('undo takes back an edit that is still being worked out', async ({ page, workbench }) => {
  await workbench.startWith(FILES);
  await workbench.node('go').click();
  await page.keyboard.press('i');
  await page.getByLabel('Effect attribute').fill('color');
  await aheadOfWorker(page, async () => {
    for (const key of ['Enter', 'ControlOrMeta+z']) await page.keyboard.press(key);
  });
  // Edits take turns, so once this one shows, those before it are done.
  await page.getByRole('button', { name: 'Add to Forward' }).click();
  await page.keyboard.type('(> D 0)\n');
  await expect(workbench.editor).toContainText('(> D 0)');
  await expect(workbench.editor).not.toContainText('color');
});

test('counts follow the time cursor, and a gesture copies an example', async ({ page, workbench }) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Ferry/ }).click();
  await expect(workbench.node('sailing')).toBeVisible();
  await workbench.run();
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(workbench.node('command disembark')).toContainText('1×');
  await workbench.consoleLines('command').first().locator('.time').click();
  await expect(workbench.node('command disembark')).not.toContainText('×');
  await expect(workbench.node('act').locator('.card')).toHaveAttribute('data-lit', 'real');

  await workbench.node('sailing').click();
  await page.keyboard.press('F2');
  await fillForm(page, { Name: 'crossing' });
  await expect(workbench.node('crossing')).toHaveClass(/selected/);
  await expect(page.getByLabel('Notices')).toContainText('your own copy');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(workbench.node('sailing')).toBeVisible();

  await workbench.node('shoal').locator('.handle').click();
  await workbench.node('carrying').click();
  await fillForm(page, { Object: 'Place' });
  await expect(page.locator('[data-edge="shoal:feeds:carrying"]')).toBeAttached();
  await page.keyboard.press('Shift+F10');
  await page.getByRole('menuitem', { name: 'Toggle Breakpoint' }).click();
  await expect(page.locator('.monaco-editor .breakpoint-mark')).toHaveCount(1);
});
