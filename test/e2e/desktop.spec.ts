import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { _electron, expect, test } from '@playwright/test';
import { ELECTRON_ARGUMENTS, electronBinary, hasDisplay } from '../../scripts/desktop.mjs';

// Where Electron is meant to be, a skip would pass for a success.
if (process.env.REQUIRE_ELECTRON === undefined) {
  test.skip(electronBinary() === undefined, 'Electron has not been downloaded. "npx install-electron" does that.');
  test.skip(!hasDisplay(), 'Electron needs a display.');
}

/** With a profile of its own, so that it does not hand over to a workbench that is open. */
function launching(): { executablePath: string; args: string[]; env: Record<string, string> } {
  return {
    executablePath: electronBinary()!,
    args: [...ELECTRON_ARGUMENTS, `--user-data-dir=${test.info().outputPath('profile')}`],
    env: { ...process.env, MASTERPLAN_STATE_DIR: test.info().outputPath('state') },
  };
}

test('the desktop app runs an example in a utility process', async () => {
  const app = await _electron.launch(launching());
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

test('the desktop app opens its argument, and that of a second instance', async () => {
  const [ferry, crane] = ['ferry', 'crane'].map((name) => resolve('resources/examples', name, 'masterplan.json'));
  const { executablePath, args, env } = launching();
  const app = await _electron.launch({ executablePath, args: [...args, ferry!], env });
  try {
    const text = (await app.firstWindow()).locator('.monaco-editor .view-lines');
    await expect(text).toContainText('"Ferry"');
    await promisify(execFile)(executablePath, [...args, crane!], { env });
    await expect(text).toContainText('"Crane"');
  } finally {
    await app.close();
  }
});
