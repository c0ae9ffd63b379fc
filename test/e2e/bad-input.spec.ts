import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import expected from '../bad-input/cases/expected.json' with { type: 'json' };
import { GENERATED_CASES } from '../bad-input/generated-cases.ts';
import { CHATTERBOX, greeting } from '../workbench/masterplans.ts';
import { test } from './workbench.ts';

test('each bad file is refused at its line, or runs to its end', async ({ page, workbench }) => {
  const stored = (name: string): Buffer => readFileSync(`test/bad-input/cases/${name}`);
  const cases = [
    // The runaway that ends its run has a test of its own.
    ...Object.entries(expected)
      .filter(([, { exit, line }]) => exit === 0 || line !== null)
      .map(([file, { exit, line }]) => ({ file, source: stored(file), runs: exit === 0, line, error: /./ })),
    ...GENERATED_CASES.filter(({ name, isHuge }) => !isHuge && !/[2-5]$/.test(name)).map(
      ({ name, source, error, line }) => ({
        file: `${name}.replicode`,
        source: source(),
        runs: !error,
        line,
        error,
      }),
    ),
  ];
  workbench.write('classes.replicode', stored('classes.replicode'));
  workbench.write('huge.replicode', GENERATED_CASES.find(({ isHuge }) => isHuge)!.source());
  await workbench.startWith(Object.fromEntries(cases.map(({ file, source }) => [file, source])));
  const problems = page.getByRole('region', { name: 'Problems' });
  const open = async (file: string): Promise<void> => {
    await page.keyboard.press('ControlOrMeta+P');
    await page.getByRole('combobox').fill(file);
    await page.getByRole('option').filter({ hasText: file }).first().click();
  };

  for (const { file, line, error } of cases.filter(({ runs }) => !runs)) {
    await open(file);
    await expect(page.getByRole('tab', { name: file, selected: true })).toBeVisible();
    await page.keyboard.press('F5');
    const first = problems.getByRole('button', { name: /^error/ }).first();
    await expect(first).toContainText(`${file}:${line ? `${line}:` : ''}`);
    await expect(first).toContainText(error!);
  }
  await expect(workbench.runStatus).toHaveText('');

  const warnings: Readonly<Record<string, RegExp[]>> = {
    'divide-by-zero.replicode': [/zero.*:13/, /zero.*:21/],
    'triggers-itself.replicode': [/again/],
  };
  for (const { file } of cases.filter(({ runs }) => runs)) {
    await open(file);
    await expect(page.getByRole('tab', { name: file, selected: true })).toBeVisible();
    if (file === 'loads-itself.replicode')
      await expect(workbench.editor.locator('..').locator('.squiggly-warning').first()).toBeVisible();
    await page.keyboard.press('F5');
    await expect(workbench.consoleLines('warning')).toHaveText(warnings[file] ?? []);
    await expect(workbench.runStatus).toHaveText('Finished');
  }

  await open('huge.replicode');
  await expect(page.getByText(/size limit/)).toBeVisible();
});

test('a Masterplan with errors does not start, and keeps its edits', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': greeting('it ran') });
  await workbench.append('(mk.val nobody nothing 0 1) |[]');
  await page.keyboard.press('F5');
  await expect(page.getByText('The Masterplan did not start: it has 2 errors.')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText('nobody');
  await expect(workbench.runStatus).toHaveText('');
  await expect(workbench.editor).toContainText('nobody');
});

test('errors in masterplan.json are shown at their place, and block the run', async ({ page, workbench }) => {
  await workbench.startWith({
    'seed.replicode': greeting('it ran'),
    'masterplan.json': '{ "seed": "seed.replicode",\n  "settings": { "run_time": "long" } }',
  });
  await workbench.run();
  await expect(page.getByRole('button', { name: /run_time.*masterplan\.json:2:17/ })).toBeVisible();
  await expect(workbench.runStatus).toHaveText('');
});

test('a runaway stops at a limit that names the program, and keeps the edits', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': readFileSync('test/bad-input/cases/triggers-itself-twice.replicode') });
  await workbench.append('; not saved');
  await workbench.run();
  await expect(workbench.runStatus).toHaveText('Failed', { timeout: 200_000 });
  await expect(workbench.consoleLines('error')).toHaveText([/again.*seed\.replicode:\d+/]);
  await expect(workbench.editor).toContainText('; not saved');
  await expect(page.getByRole('tab', { name: 'seed.replicode, unsaved' })).toBeVisible();
});

test('an endless run fills a bounded console, lets typing go on, and ends at Stop', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': CHATTERBOX });
  await workbench.run('1000 h');
  await expect(page.getByText(/earlier lines no longer kept/)).toBeVisible();
  await workbench.append('; ');
  await page.keyboard.type('typed during the run');
  expect(await workbench.consoleLines('probe').count()).toBeLessThan(60);
  await expect(workbench.runStatus).toHaveText('Running');
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(workbench.runStatus).toHaveText('Stopped');
  await expect(workbench.consoleLines('end')).toBeInViewport();
  await expect(workbench.editor).toContainText('; typed during the run');
});

test('markup in a probe stays text', async ({ workbench }) => {
  await workbench.startWith({ 'seed.replicode': greeting('<b>bold</b>') });
  await workbench.run();
  await expect(workbench.consoleLines('probe')).toContainText('<b>bold</b>');
});
