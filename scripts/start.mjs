/** `npm start`: opens the desktop app, or says why it cannot and serves the same workbench to a browser. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { ELECTRON_ARGUMENTS, electronBinary, hasDisplay } from './desktop.mjs';

/** An app that fails within this time never got as far as a window. */
const START_UP_MS = 10_000;

/**
 * @param {string} command
 * @param {readonly string[]} args
 * @returns {Promise<number>} The exit code.
 */
async function runToEnd(command, args) {
  const child = spawn(command, args, { stdio: 'inherit' });
  process.on('SIGINT', () => child.kill('SIGINT')).on('SIGTERM', () => child.kill());
  const [code] = await once(child, 'exit');
  return code ?? (child.killed ? 0 : 1);
}

/** @returns {Promise<string | undefined>} Why the app did not open. */
async function openDesktopApp() {
  if (!hasDisplay()) return 'there is no display';
  if (electronBinary() === undefined) {
    console.error('Downloading Electron…');
    spawnSync(process.execPath, ['node_modules/electron/install.js']);
  }
  const binary = electronBinary();
  if (binary === undefined) return 'Electron could not be downloaded (that takes Node 22.12 and a way to GitHub)';
  const startedAtMs = Date.now();
  const code = await runToEnd(binary, [...ELECTRON_ARGUMENTS, ...process.argv.slice(2)]);
  if (code !== 0 && Date.now() - startedAtMs < START_UP_MS) return 'Electron stopped as it started';
  process.exitCode = code;
  return undefined;
}

const obstacle = await openDesktopApp();
if (obstacle !== undefined) {
  console.error(`The desktop app cannot open, because ${obstacle}. Open this address in a browser instead:`);
  process.exitCode = await runToEnd(process.execPath, ['out/cli/masterplan.js', 'serve', ...process.argv.slice(2)]);
}
