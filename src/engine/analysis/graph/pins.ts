/** The places that the author has dragged nodes to. The file has a line for each, sorted, so that it merges well. */
import { isPlainObject } from 'es-toolkit';
import { parse, type ParseError } from 'jsonc-parser';
import { TOOL_LIMITS } from '../../settings/tool-limits.ts';
import type { Point } from './drawing.ts';
import type { NodeKey } from './graph.ts';
import { VIEWS, type View } from './views.ts';

export type Pins = Readonly<Record<View, ReadonlyMap<NodeKey, Point>>>;

export const NO_PINS: Pins = { assemblies: new Map(), hierarchy: new Map() };

const FURTHEST = 1e6;
const LONGEST_FILE = TOOL_LIMITS.pinsSize;
/** In brackets, since the parser recurses. */
const DEEPEST = 100;

export function pinsFileOf(seed: string): string {
  return `${seed.replace(/\.replicode$/i, '')}.layout.json`;
}

/** Gives all that can be read. A file that `isDamaged` holds something else too, which writing it would lose. */
export function readPins(text: string): { pins: Pins; isDamaged: boolean } {
  if (text.trim() === '') return { pins: NO_PINS, isDamaged: false };
  if (text.length > LONGEST_FILE || depthOf(text) > DEEPEST) return { pins: NO_PINS, isDamaged: true };
  const errors: ParseError[] = [];
  const json: unknown = parse(text.replace(/^\uFEFF/, ''), errors, {
    disallowComments: true,
    allowTrailingComma: true,
  });
  const views: Record<string, unknown> = isPlainObject(json) ? json : {};
  let isDamaged = errors.length > 0 || views !== json || Object.keys(views).some((key) => !(key in NO_PINS));
  const read = (view: View): Map<NodeKey, Point> => {
    const places = views[view] ?? {};
    const entries: [string, unknown][] = isPlainObject(places) ? Object.entries(places) : [['', null]];
    const sound = entries.flatMap(([key, place]) =>
      isPlace(place) ? [[key, { x: place[0], y: place[1] }] as const] : [],
    );
    isDamaged ||= sound.length < entries.length;
    return new Map(sound);
  };
  const pins = { assemblies: read('assemblies'), hierarchy: read('hierarchy') };
  return { pins, isDamaged };
}

export function printPins(pins: Pins): string {
  const views = VIEWS.map((view) => {
    const lines = [...pins[view]].map(([key, { x, y }]) => `\n    ${JSON.stringify(key)}: [${x}, ${y}]`).toSorted();
    return `  "${view}": {${lines.join(',')}${lines.length > 0 ? '\n  ' : ''}}`;
  });
  return `{\n${views.join(',\n')}\n}\n`;
}

function isPlace(value: unknown): value is [number, number] {
  const isNear = (each: unknown): boolean => typeof each === 'number' && Math.abs(each) <= FURTHEST;
  return Array.isArray(value) && value.length === 2 && value.every(isNear);
}

function depthOf(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
    depth = Math.max(0, depth + ('[{'.includes(bracket) ? 1 : -1));
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}
