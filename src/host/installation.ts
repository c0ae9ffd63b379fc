import { resolve } from 'pathe';

/** This file and every bundle made from it sit two folders below the package's root. */
const ROOT = resolve(import.meta.dirname, '../..');

export const EXAMPLES_FOLDER = resolve(ROOT, 'resources/examples');
export const LIBRARY_FOLDER = resolve(ROOT, 'resources/library');
export const ICON_FILE = resolve(ROOT, 'resources/icons/icon.png');
export const PAGES_FOLDER = resolve(ROOT, 'out/renderer');
export const PRELOAD_SCRIPT = resolve(ROOT, 'out/preload/index.cjs');
export const CHILD_PROCESS_SCRIPT = resolve(ROOT, 'out/cli/run-process.js');
export const UTILITY_PROCESS_SCRIPT = resolve(ROOT, 'out/main/run-process.js');
