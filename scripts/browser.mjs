/** Finds the browser for the end-to-end tests. Run as a script, it downloads Playwright's if the system has none. */
import { execSync } from 'node:child_process';
import which from 'which';

/** Undefined stands for Playwright's own. */
export const SYSTEM_BROWSER =
  process.env.CHROMIUM_PATH ??
  ['chromium', 'chromium-browser', 'google-chrome'].map((name) => which.sync(name, { nothrow: true })).find(Boolean) ??
  undefined;

if (process.argv[1] === import.meta.filename && SYSTEM_BROWSER === undefined) {
  execSync('npx playwright install --only-shell chromium', { stdio: 'inherit' });
}
