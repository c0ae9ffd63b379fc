import { resolve } from 'pathe';

/** This file and every bundle made from it sit two folders below the package's root. */
const ROOT = resolve(import.meta.dirname, '../..');

/** A packaged app keeps these beside its archive, where they are real files that can be watched and copied. */
const RESOURCES = resolve(ROOT.replace(/\/app\.asar$/, '$&.unpacked'), 'resources');

export const EXAMPLES_FOLDER = resolve(RESOURCES, 'examples');
export const LIBRARY_FOLDER = resolve(RESOURCES, 'library');
export const ICON_FILE = resolve(RESOURCES, 'icons/icon.png');
export const PAGES_FOLDER = resolve(ROOT, 'out/renderer');
export const PRELOAD_SCRIPT = resolve(ROOT, 'out/preload/index.cjs');
export const CHILD_PROCESS_SCRIPT = resolve(ROOT, 'out/cli/run-process.js');
export const UTILITY_PROCESS_SCRIPT = resolve(ROOT, 'out/main/run-process.js');
