import { existsSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { inNoTime } from './lag.ts';
import { test } from './workbench.ts';

test('first minutes: pick an example, press Run, and see the agent reach its goal', async ({ page, workbench }) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Ferry/ }).click();
  await expect(workbench.editor).toContainText('A ferry must bring a van');
  await expect(workbench.node('sailing')).toBeVisible();
  // Only a run that was too quick to watch is replayed unasked.
  await inNoTime(page, async () => {
    await workbench.run();
    await expect(workbench.runStatus).toHaveText('Finished');
  });
  await expect(page.locator('.card[data-lit]').first()).toBeVisible();
  await expect(workbench.statusBar).toContainText('6 commands 1 drive met');
  await expect(workbench.consoleLines('command').last()).toContainText('disembark [ferry van]');
  await expect(workbench.consoleLines('drive-met').first()).toContainText('Drive met');
  await expect(workbench.node('sailing')).toContainText(/\d×/);
  await expect(page.locator('.card[data-lit]')).toHaveCount(0);
  await page.getByRole('button', { name: 'Replay' }).click();
  await expect(page.locator('.card[data-lit]').first()).toBeVisible();
});

test('the graph and the editor share one selection', async ({ page, workbench }) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Greenhouse/ }).click();
  await workbench.node('watering_works').click();
  await expect(workbench.editor).toContainText('watering_works:(mdl');
  await workbench.word('watering_works').click();
  await expect(async () => {
    await page.keyboard.press('ArrowDown');
    await expect(workbench.node('well_watered')).toHaveClass(/selected/, { timeout: 100 });
  }).toPass({ intervals: [0] });
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText('tomatoes’ moisture is 60');
});

test('an example is copied at its first edit, and the edit is saved to the copy', async ({ page, workbench }) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Greenhouse/ }).click();
  await expect(workbench.editor).toContainText('The smallest whole agent');
  expect(existsSync(`${workbench.folder}/greenhouse`)).toBe(false);
  await page.getByLabel('Run for').fill('7 s');
  await workbench.append('; my own words');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByText('You are now editing your own copy')).toBeVisible();
  await expect.poll(() => workbench.read('greenhouse/greenhouse.replicode')).toMatch(/; my own words$/);
  expect(readFileSync('resources/examples/greenhouse/greenhouse.replicode', 'utf8')).not.toContain('my own words');
  await expect(page.getByLabel('Run for')).toHaveValue('7 s');
  await page.keyboard.press('F5');
  await expect(workbench.statusBar).toContainText(/drives? met/);
});

test("OpenAERA's hand-grab-sphere plans and acts in the window", async ({ page, workbench }) => {
  const checkout = process.env.OPENAERA_CHECKOUT;
  test.skip(checkout === undefined, 'Set OPENAERA_CHECKOUT to a checkout of IIIM-IS/AERA to run this test.');
  await page.setViewportSize({ width: 1600, height: 1400 });
  await workbench.start(checkout);
  await workbench.openFolder('AERA', 'replicode_v1.2');
  await workbench.openFile('hand-grab-sphere.replicode');
  await workbench.run();
  await expect(workbench.runStatus).toHaveText('Finished');
  await page.getByRole('button', { name: 'Maximize or restore Console' }).click();
  await expect(workbench.consoleLines('command')).toHaveText([
    '320 ms move [h -20]',
    '420 ms move [h -5]',
    '520 ms release [h]',
    '620 ms grab [h]',
    '720 ms move [h 15]',
  ]);
});
