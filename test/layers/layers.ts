/** The layers of `src`, and the rule that a folder imports only from those above it. */
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';

/** From the top down. The folders of one row do not import each other. */
const ROWS: readonly (readonly string[])[] = [
  ['engine/settings'],
  ['engine/terms'],
  ['engine/language'],
  ['engine/trace'],
  ['engine/executive'],
  ['engine/reasoning'],
  ['engine/learning'],
  ['engine/meta'],
  ['engine/faculties'],
  ['engine/worlds'],
  ['engine/analysis'],
  ['engine/run'],
  ['protocol'],
  ['host'],
  ['cli', 'main', 'preload'],
  ['library'],
  ['renderer'],
];

/** What lies above a folder and is still none of its business. */
const HIDDEN_FROM: Readonly<Record<string, readonly string[]>> = {
  'engine/worlds': ['engine/reasoning', 'engine/learning', 'engine/meta', 'engine/faculties'],
  preload: ['host'],
  library: ['main', 'preload'],
  renderer: ['host', 'cli', 'main', 'preload', 'library'],
};

const WITH_NODE = new Set(['host', 'cli', 'main', 'library']);
const WITH_ELECTRON = new Set(['main', 'preload']);
const OF_THE_WINDOW = /^(react|react-dom|monaco-editor|@xyflow\/react)($|\/)/;

function layerOf(path: string): string | undefined {
  return ROWS.flat().find((layer) => path.startsWith(`src/${layer}/`));
}

function rowOf(layer: string): number {
  return ROWS.findIndex((row) => row.includes(layer));
}

function facultyOf(path: string): string | undefined {
  return /^src\/engine\/faculties\/([^/]+)\//.exec(path)?.[1];
}

/** Why `file`, a path from the project's root, may not import `specifier`. Undefined if it may. */
export function faultOfImport(file: string, specifier: string): string | undefined {
  const layer = layerOf(file);
  if (layer === undefined) return 'the file is in no layer';
  if (specifier.startsWith('.')) return faultOfFile(layer, file, posix.join(posix.dirname(file), specifier));
  if (isBuiltin(specifier) && !WITH_NODE.has(layer)) return `${layer} must not know Node`;
  if (/^electron($|\/)/.test(specifier) && !WITH_ELECTRON.has(layer)) return `${layer} must not know Electron`;
  return OF_THE_WINDOW.test(specifier) && layer !== 'renderer' ? `${layer} must not know the window` : undefined;
}

function faultOfFile(layer: string, file: string, imported: string): string | undefined {
  if (imported.startsWith('resources/') || imported === 'package.json') return undefined;
  const other = layerOf(imported);
  if (other === undefined) return `${imported} is in no layer`;
  if (other === layer) {
    const [own, theirs] = [facultyOf(file), facultyOf(imported)];
    return own && theirs && own !== theirs ? 'faculties must not know each other' : undefined;
  }
  if (rowOf(other) >= rowOf(layer)) return `${other} is not above ${layer}`;
  return HIDDEN_FROM[layer]?.includes(other) ? `${layer} must not know ${other}` : undefined;
}
