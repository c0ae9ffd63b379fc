import { existsSync, readFileSync } from 'node:fs';

const ELECTRON = 'node_modules/electron';

/**
 * The path of Electron's binary, if it has been downloaded. Importing `electron` would start that download.
 * @returns {string | undefined}
 */
export function electronBinary() {
  if (!existsSync(`${ELECTRON}/path.txt`)) return undefined;
  const binary = `${process.cwd()}/${ELECTRON}/dist/${readFileSync(`${ELECTRON}/path.txt`, 'utf8')}`;
  return existsSync(binary) ? binary : undefined;
}

/** @returns {boolean} */
export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Chromium refuses to start its sandbox for root. Everyone else keeps it. */
export const ELECTRON_ARGUMENTS = process.getuid?.() === 0 ? ['.', '--no-sandbox'] : ['.'];
