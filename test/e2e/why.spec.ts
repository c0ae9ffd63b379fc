import { readFileSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const example = (name: string): string => readFileSync(`resources/examples/greenhouse/${name}`, 'utf8');
const panelOf = (page: Page): Locator => page.locator('.panel.explain');

/** Its requirement hands the model its values in the wrong order. */
const MISTAKE = '(imdl watering [Level: Bed: ';
const SEED = example('greenhouse.replicode').replace('(imdl watering [Bed: Level: ', MISTAKE);
const MISTAKEN_LINE = SEED.split('\n').findIndex((line) => line.includes(MISTAKE)) + 1;
const GREENHOUSE = {
  'greenhouse.replicode': SEED,
  ...Object.fromEntries(['masterplan.json', 'classes.replicode', 'soil.world'].map((name) => [name, example(name)])),
};

test('why nothing happens: ask why not, land on the line to change, fix it and rerun', async ({ page, workbench }) => {
  const panel = panelOf(page);
  await workbench.startWith(GREENHOUSE);
  await workbench.run();
  await expect(workbench.runStatus).toHaveText('Finished');
  await workbench.command('Show Explain');
  await expect(panel).toContainText('The drive thirst failed');
  await panel.getByRole('button', { name: 'Explain this failure' }).click();
  await expect(panel.getByRole('heading', { level: 2 })).toContainText('The drive thirst failed');
  await workbench.consoleLines('drive-failed').first().getByRole('button', { name: 'Why not' }).click();
  await expect(panel.getByLabel('Name to ask about')).toHaveValue('well_watered');
  await expect(panel.getByRole('heading', { level: 2 })).toHaveText('The drive thirst failed at 500 ms.');
  const cause = panel.getByRole('region', { name: 'Cause' });
  await expect(cause).toContainText('lists the values of watering in another order');
  await expect(cause).toContainText('Nearest miss It has [Level Bed');
  await expectAccessible(page);

  await test.step('the place is found although the text has moved', async () => {
    await workbench.clickEditor();
    await page.keyboard.press('ControlOrMeta+Home');
    await page.keyboard.insertText('; two\n; more\n');
    await expect(panel).toContainText('This describes the earlier text');
    await cause.getByRole('button', { name: 'Go to the line to change' }).click();
    await expect(workbench.statusBar).toContainText(`Ln ${MISTAKEN_LINE + 2},`);
    await expect(page.locator('.line-to-change').first()).toBeVisible();
  });

  await cause.getByRole('button', { name: /order/ }).click();
  await expect(page.locator('.line-to-change')).toHaveCount(0);
  await panel.getByRole('button', { name: 'Run again' }).click();
  await expect(panel.getByRole('heading', { level: 2 })).toContainText('The drive thirst was met');
  await expect(workbench.consoleLines('drive-met').first()).toContainText('Drive met');
  await expect(panel).not.toContainText('earlier text');
  await panel.getByRole('button', { name: 'Show why it did' }).click();
  await expect(panel.locator('.sentence').first()).toHaveText('The drive thirst was met.');

  await test.step('the menu of the editor asks about the definition under the pointer', async () => {
    await workbench.word('watering_works').click({ button: 'right' });
    const item = page.getByRole('menuitem', { name: /^Why Did This Not Act/ });
    await item.hover();
    await expect(item).not.toHaveCSS('background-color', 'rgba(0, 0, 0, 0)');
    await page.keyboard.press('Enter');
    await expect(panel.getByRole('heading', { level: 2 })).toContainText('watering_works fired at');
  });
});

test('why a command was given: its story, the plans that were tried, and its graph', async ({ page, workbench }) => {
  const panel = panelOf(page);
  await workbench.start();
  await page.getByRole('button', { name: /^Ferry/ }).click();
  await expect(workbench.node('sailing')).toBeVisible();

  await test.step('asking runs the Masterplan', async () => {
    await workbench.node('sailing').click();
    await page.keyboard.press('Alt+y');
    await expect(panel.locator('.sentence').first()).toContainText('sailing');
    await expect(workbench.runStatus).toHaveText('Finished');
  });

  const line = workbench.consoleLines('command').filter({ hasText: 'sail [ferry cape]' });
  await line.getByRole('button', { name: 'Why', exact: true }).click();
  await expect(panel.locator('.sentence').first()).toHaveText('act carried out sail(ferry, cape).');
  const plans = panel.locator('.plans').first();
  await expect(plans.locator('[data-fate="won"]')).toContainText(
    /sail\(ferry, cape\).*disembark.*4 frames, confidence 1/,
  );
  await expect(plans.locator('[data-fate="no-plan"]').first()).toContainText('sailing_grounds blocks');

  const goal = panel.locator('.step', { hasText: 'sailing raised a goal for sail(ferry, cape)' });
  await goal.getByRole('button', { name: 'Replicode', exact: true }).click();
  await expect(goal.locator('code')).toContainText('(cmd sail [ferry cape])');
  await goal.locator('.sentence').click();
  await expect(workbench.editor).toContainText('sailing:(mdl');
  const count = await panel.locator('.story .step').count();
  await panel
    .getByRole('button', { name: /more cause/ })
    .first()
    .click();
  await expect.poll(() => panel.locator('.story .step').count()).toBeGreaterThan(count);

  await panel.getByRole('radio', { name: 'As a graph' }).click();
  await panel.locator('.step-card', { hasText: 'chose sail(ferry, cape)' }).click();
  await expect(panel.getByRole('region', { name: 'Selected step' })).toContainText('Won');
  await expect(panel.locator('.step-card[data-footing="simulated"]').first()).toHaveCSS('border-style', 'dashed');
  await page.getByRole('button', { name: 'Maximize or restore Explain' }).click();
  await expect(panel.getByRole('region', { name: 'Derivation in words' })).toBeVisible();
  await expectAccessible(page);

  await test.step('the cursor moves to a step, and the questions are kept', async () => {
    await panel.getByRole('button', { name: 'Move the cursor to 200 ms' }).first().click();
    await panel.getByLabel('Name to ask about').fill('sail ferry cape');
    await panel.getByLabel('When').selectOption('cursor');
    await panel.getByRole('button', { name: 'Ask', exact: true }).click();
    await expect(panel).toContainText('"sail ferry cape" had not happened by 200 ms.');
    await panel.getByRole('button', { name: 'Go to the Previous Question' }).click();
    await expect(panel.locator('.sentence').first()).toHaveText('act carried out sail(ferry, cape).');
  });
});
