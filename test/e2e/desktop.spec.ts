import { _electron, expect, test } from '@playwright/test';
import { ELECTRON_ARGUMENTS, electronBinary, hasDisplay } from '../../scripts/desktop.mjs';

test.skip(electronBinary() === undefined, 'Electron has not been downloaded. "npx install-electron" does that.');
test.skip(!hasDisplay(), 'Electron needs a display.');

test('the desktop app runs an example in a utility process', async () => {
  const app = await _electron.launch({
    executablePath: electronBinary(),
    args: ELECTRON_ARGUMENTS,
    env: { ...process.env, MASTERPLAN_STATE_DIR: test.info().outputPath('state') },
  });
  const runProcesses = (): Promise<number> =>
    app.evaluate((electron) => electron.app.getAppMetrics().filter(({ name }) => name === 'Masterplan run').length);
  try {
    const page = await app.firstWindow();
    await page.getByRole('button', { name: /^Greenhouse/ }).click();
    await page.getByLabel('Run for').fill('1000 h');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await expect(page.getByRole('contentinfo')).toContainText(/drives? met/);
    expect(await runProcesses()).toBe(1);
    await page.getByRole('button', { name: 'Stop' }).click();
    await expect.poll(runProcesses).toBe(0);
  } finally {
    await app.close();
  }
});
