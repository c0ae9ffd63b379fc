/**
 * Installs the dependencies on a fresh clone and, without `--if-absent`, again whenever the lockfile has changed.
 * It imports none of them.
 */
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} file */
function changedAtMs(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

const installedAtMs = changedAtMs('node_modules/.package-lock.json');
const isNeeded = process.argv.includes('--if-absent')
  ? installedAtMs === 0
  : installedAtMs < changedAtMs('package-lock.json');

if (isNeeded) {
  // No dependency needs a script, and the package's own would build what the caller is about to.
  execSync('npm install --no-save --ignore-scripts --include=dev --no-audit --no-fund', { stdio: 'inherit' });
}
