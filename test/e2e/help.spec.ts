import { expect } from '@playwright/test';
import { test } from './workbench.ts';

test('Help loads on demand, is read by links, search and keys, and answers for a problem and a panel', async ({
  page,
  workbench,
}) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  const help = page.getByRole('complementary', { name: 'Help' });
  const heading = (name: string) => help.getByRole('heading', { name, exact: true });
  workbench.write('seed.replicode', 'idle:(pgm [] [] [] [] 1) |[]\n');
  await workbench.start();
  await page.getByRole('button', { name: 'Take the tutorial' }).waitFor();
  expect(requests.join()).not.toContain('help-panel');

  await page.getByRole('button', { name: 'Take the tutorial' }).click();
  await expect(heading('Tutorial')).toBeVisible();
  expect(requests.join()).toContain('help-panel');
  await help.getByRole('link', { name: 'promote', exact: true }).click();
  await expect(heading('Promoting learned models')).toBeInViewport();
  await page.keyboard.press('Alt+ArrowLeft');
  await expect(heading('7. Promote what it learned')).toBeInViewport();

  await page.keyboard.press('/');
  await page.keyboard.insertText('run_time');
  await page.keyboard.press('Enter');
  await expect(heading('Run')).toBeInViewport();
  await expect(help).not.toContainText('generated:');
  await help.getByRole('button', { name: 'Contents' }).click();
  await help.getByRole('link', { name: 'The workbench' }).click();
  await expect(help.locator('img')).not.toHaveJSProperty('naturalWidth', 0);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Take the tutorial' })).toBeFocused();

  await workbench.openFolder();
  await workbench.openFile('seed.replicode');
  await workbench.command('Show Problems');
  await page.getByRole('button', { name: 'Help on this problem' }).click();
  await expect(heading('program-never-instantiated')).toBeInViewport();
  await page.getByRole('button', { name: 'Help on Files' }).click();
  await expect(heading('Files and folders')).toBeInViewport();
  const editorWidth = async () => (await page.locator('.monaco-editor').boundingBox())?.width;
  await expect.poll(editorWidth).toBeGreaterThan(600);
  await page.keyboard.press('F1');
  await expect(help).toBeHidden();
  await expect(page.getByRole('tab', { name: 'Graph' })).toBeInViewport();
  await expect.poll(editorWidth).toBeCloseTo(590, -1);
  expect(new Set(requests.filter((url) => url.startsWith('http')).map((url) => new URL(url).host)).size).toBe(1);
});
