import { readdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const FOLDER = 'resources/examples/interview';
const read = (name: string): string => readFileSync(`${FOLDER}/${name}`, 'utf8');

test('the user points and types a sentence, and the agent carries it out', async ({ page, workbench }) => {
  const manifest = JSON.parse(read('masterplan.json'));
  Object.assign(manifest.settings, {
    seed: 1,
    run_time: 14_000,
    scenario: { babbling: 5, watching: 1, answering: 0, asking: 0 },
  });
  await workbench.startWith({
    ...Object.fromEntries(readdirSync(FOLDER).map((name) => [name, read(name)])),
    'masterplan.json': JSON.stringify(manifest),
  });
  await page.getByRole('tab', { name: 'World', exact: true }).click();
  const panel = page.locator('.world');
  await panel.getByRole('button', { name: 'Start paused' }).click();
  await panel.getByRole('button', { name: 'Point at c3' }).click();
  await expect(panel.getByRole('button', { name: 'You point at c3' })).toBeVisible();
  await panel.getByLabel('Your sentence').fill('Take the yellow ball!');
  await page.keyboard.press('Enter');
  await expect(panel.getByRole('status')).toContainText('Anna will say “take the yellow ball”');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(workbench.runStatus).toHaveText('Finished');
  await panel.getByRole('radio', { name: 'Things' }).click();
  await panel.getByRole('searchbox').fill('own_hand');
  await expect(panel.getByRole('option', { name: /attachment/ })).toHaveText([/thing_1/]);
});
