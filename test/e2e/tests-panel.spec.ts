import { expect } from '@playwright/test';
import { CHATTERBOX } from '../workbench/masterplans.ts';
import { violationsIn } from './accessible.ts';
import { test } from './workbench.ts';

test('the Tests panel checks unsaved expectations and links to them', async ({ page, workbench }) => {
  const summary = page.getByRole('status', { name: 'Tests' });
  await workbench.start();
  await page.getByRole('button', { name: /^Ferry/ }).click();
  await page.getByRole('tab', { name: 'Tests' }).click();
  await page.getByRole('button', { name: 'Run tests', exact: true }).click();
  await expect(summary).toHaveText(/^\d+ passed, 0 failed$/);

  await workbench.append('; expect (cmd sail [ferry cape]) by 200ms');
  await page.keyboard.press('Alt+T');
  await expect(summary).toHaveText(/^\d+ passed, 1 failed$/);
  const failure = page.locator('[data-result="failed"]');
  await expect(failure).toContainText('Too late: (cmd sail [ferry cape]) at 260ms.');
  await workbench.openFile('world.replicode');
  await failure.getByRole('button').click();
  await expect(workbench.editor).toContainText('cape]) by 200ms');

  for (const theme of ['first', 'second']) {
    expect(await violationsIn(page, '.panel:has(.tests)'), `${theme} theme`).toEqual([]);
    await workbench.command('Switch Between Light and Dark');
  }

  await workbench.append(' sharp');
  await expect(summary).toContainText('the text has changed since');
  await page.keyboard.press('Alt+T');
  await expect(page.locator('[data-result="error"]')).toContainText('but found "sharp"');
});

test('it says how to write an expectation, and a long test can be stopped', async ({ page, workbench }) => {
  await workbench.startWith({ 'clock.replicode': CHATTERBOX });
  await workbench.command('Run Tests');
  await expect(page.getByText('This Masterplan has no expectations.')).toContainText('; expect drive met');
  await workbench.append('; expect never drive failed');
  await page.getByLabel('Run for').fill('360000 s');
  await workbench.command('Run Tests');
  await expect(page.getByText(/^Testing: [1-9]/)).toBeVisible();
  await page.getByRole('button', { name: 'Stop tests' }).click();
  await expect(page.getByText('The tests were stopped.')).toBeVisible();
});
