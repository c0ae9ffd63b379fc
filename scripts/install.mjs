/** Installs the dependencies on a fresh clone, and again whenever the lockfile has changed. It imports none of them. */
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} file */
function changedAtMs(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

if (changedAtMs('node_modules/.package-lock.json') < changedAtMs('package-lock.json')) {
  // No dependency needs a script, and the package's own would build what the caller is about to.
  execSync('npm install --no-save --ignore-scripts --include=dev --no-audit --no-fund', { stdio: 'inherit' });
}
