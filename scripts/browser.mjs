/** Finds the browser for the end-to-end tests. Run as a script, it downloads Playwright's if the system has none. */
import { execSync } from 'node:child_process';
import which from 'which';

/** @param {string[]} names */
function firstOf(...names) {
  return (
    process.env.CHROMIUM_PATH ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined
  );
}

/** Undefined stands for Playwright's own. */
export const SYSTEM_BROWSER = firstOf('chromium', 'chromium-browser', 'google-chrome');

/** The shell is the same engine without a browser's own windows, which take a third of a short test to set up. */
export const TEST_BROWSER = firstOf('chromium-headless-shell') ?? SYSTEM_BROWSER;

if (process.argv[1] === import.meta.filename && TEST_BROWSER === undefined) {
  execSync('npx playwright install --only-shell chromium', { stdio: 'inherit' });
}
