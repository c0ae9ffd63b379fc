/** Where one file names another: `!load` lines, and the paths in a masterplan.json or settings.xml. */
import { escape, unescape } from 'es-toolkit';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { dirname, extname, isAbsolute, relative, resolve } from 'pathe';
import type { TextEdit } from '../engine/analysis/edits.ts';

interface Reference {
  readonly start: number;
  readonly end: number;
  readonly written: string;
  /** Spells a path as this place in this kind of file needs it. */
  readonly spell: (path: string) => string;
}

/** A file or folder that has been given another path. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

export interface PathEdit extends TextEdit {
  /** The file that the path names once it is edited. */
  readonly named: string;
}

/** Those under a false `!ifdef` count too: they must still be right when it turns true. */
const LOAD = /(?<lead>^[ \t]*!load[ \t]+)(?<path>[^\r\n;]*[^\s;])/gm;
const XML_PATH = /<!--.*?-->|(?<lead>\b(?:source_file_name|usr_class_path)\s*=\s*(["']))(?<path>.*?)\2/gs;

function matches(
  text: string,
  pattern: RegExp,
  read: (path: string) => string,
  spell: Reference['spell'],
): Reference[] {
  return [...text.matchAll(pattern)].flatMap(({ index, groups: { lead, path } = {} }) => {
    if (!lead || !path) return [];
    return [{ start: index + lead.length, end: index + lead.length + path.length, written: read(path), spell }];
  });
}

function manifestPaths(text: string): Reference[] {
  const root = parseTree(text);
  const [load, ...files] = ['load', 'seed', 'classes', 'world'].map((key) => root && findNodeAtLocation(root, [key]));
  return [...files, ...(load?.children ?? [])].flatMap((node) => {
    if (node?.type !== 'string') return [];
    return [{ start: node.offset, end: node.offset + node.length, written: node.value, spell: JSON.stringify }];
  });
}

function referencesIn(file: string, text: string): Reference[] {
  const kind = extname(file).toLowerCase();
  if (kind === '.json') return manifestPaths(text);
  return kind === '.xml' ? matches(text, XML_PATH, unescape, escape) : matches(text, LOAD, String, String);
}

/** The files that `file` names, whether or not they exist. */
export function filesNamedBy(file: string, text: string): string[] {
  return referencesIn(file, text).map(({ written }) => resolve(dirname(file), written));
}

export function pathAfter({ from, to }: Move, path: string): string {
  return path === from || path.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
}

/** The edits after which `file`, as it is now called, names the files that it named before `move`. */
export function editsAfter(move: Move, file: string, text: string): PathEdit[] {
  const folderBefore = dirname(pathAfter({ from: move.to, to: move.from }, file));
  return referencesIn(file, text).flatMap(({ start, end, written, spell }) => {
    const named = pathAfter(move, resolve(folderBefore, written));
    if (resolve(dirname(file), written) === named) return [];
    return [{ file, start, end, named, text: spell(rewritten(written, dirname(file), named)) }];
  });
}

/** Keeps a start that leads back to `folder`. OpenAERA's `../AERA/` is one, by which its build folders find a seed. */
function rewritten(written: string, folder: string, named: string): string {
  if (isAbsolute(written)) return named;
  const [detour = ''] = /^\.\.[\\/][^\\/]+[\\/]/.exec(written) ?? [];
  return (resolve(folder, detour) === folder ? detour : '') + relative(folder, named);
}
