/** Finds the browser for the end-to-end tests and benchmarks. Run as a script, it downloads Playwright's if the system has none. */
import { execSync } from 'node:child_process';
import which from 'which';

/** The shell is the same engine without a browser's own windows, which take a third of a short test to set up. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** Undefined stands for Playwright's own. */
export const BROWSER =
  process.env.CHROMIUM_PATH ?? NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;

if (process.argv[1] === import.meta.filename && BROWSER === undefined) {
  execSync('npx playwright install --only-shell chromium', { stdio: 'inherit' });
}
